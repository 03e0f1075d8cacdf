"""Stored rooms: the event log, the rows that follow it, and making and joining a room."""

from play.rooms.actions import (
    act,
    close,
    create,
    create_sprint,
    evict,
    find,
    give_to_class,
    listed,
    member_of,
    of_group,
    quick_race,
    refresh_name,
    start_clock,
)

__all__ = [
    "act",
    "close",
    "create",
    "create_sprint",
    "evict",
    "find",
    "give_to_class",
    "listed",
    "member_of",
    "of_group",
    "quick_race",
    "refresh_name",
    "start_clock",
]
