"""Keeping the server's own delays out of a player's time.

A command counts from when it arrived, and a game's clock from when its clues leave the server.
"""

from play.game import commands as c
from play.game import events as e
from play.game.state import Room

ON_TIME = 20  # clues that leave within this of the announced start leave that start as it was


def moment_of(room: Room, command: c.Command | None, arrived: int) -> int:
    """When a command counts as made. A room's time never runs backwards.

    Rivals' boards are apart, though. So a racer's move does not wait on the moves that another
    process stored first, but only on finishes, which keeps times in the order of places.
    """
    if isinstance(command, c.Move) and room.mode.rules.race and room.game:
        return max(arrived, room.game.changed_at)
    return max(arrived, room.last_at)


def start(room: Room, now: int) -> list[e.Event]:
    """The running game's clues are about to be sent for the first time. Its deadline keeps pace."""
    game = room.running
    if game is None or game.outage or any(board.seq for board in game.boards.values()):
        return []
    late = max(0, now - game.starts_at)
    if late <= ON_TIME and not room.unseen:
        return []
    starts_at = game.starts_at + late
    if terms := game.deal.terms:
        return [e.ClockStarted(starts_at, terms.deadline(starts_at))]
    return [e.ClockStarted(starts_at, game.deadline and game.deadline + late)]
