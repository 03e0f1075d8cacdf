"""Sockets, and the hub that stores and answers what they send.

A transport, such as the websocket, hands a client to admission and its messages to dispatch. The
hub commits a move with all else that is pending, sends it to the room's sockets, and notifies any
other process that has some.
"""
