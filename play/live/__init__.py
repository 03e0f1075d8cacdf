"""Sockets, and the hub that stores and answers what they send.

A move goes from the consumer through the protocol to the hub. The hub commits it with all else that
is pending, sends it to the room's sockets, and notifies the other processes.
"""
