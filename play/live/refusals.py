"""What each refusal tells the player, and which of them end a connection."""

from django.utils.translation import gettext_lazy as _

from play.game.refusal import Refusal, TooLate, Why
from play.game.values import Ending
from puzzles.access import Barriers

MESSAGES = {
    Why.MALFORMED: _("That message could not be read."),
    Why.TOO_LARGE: _("That message is too large."),
    Why.OUT_OF_RANGE: _("There is no such cell, clue, height, player or setting here."),
    Why.GIVEN: _("That height is given, and cannot change."),
    Why.NOT_YOUR_BOARD: _("You are not playing on that board."),
    Why.NOT_HOST: _("Only the host can do that."),
    Why.NOT_ALLOWED: _("That is not allowed in this room."),
    Why.NOT_NOW: _("That cannot be done at this point in the game."),
    Why.LOCKED: _("The host has locked this room. You can watch."),
    Why.FULL: _("Every place is taken. You can watch."),
    Why.CHAT_OFF: _("The host has switched chat off."),
    Why.CHAT_TOO_FAST: _("Wait a few seconds before saying more."),
    Why.BAD_TEXT: _("A name takes 1 to 24 characters, and a line of chat 1 to 280."),
    Why.NO_HINT: _("No hint is showing."),
    Why.BOARD_CHANGED: _("The board changed while the hint was made. Ask again."),
    Why.NO_PUZZLE: _("A new puzzle is still being made."),
    Why.NO_RACERS: _("Nobody is here to race."),
    Why.SET_ASIDE: _("This puzzle has been set aside for a daily. Race on another."),
    Why.RACERS_RETURNING: _("Racers are still reconnecting after an outage. Wait a few seconds."),
    Why.ROOM_MAKER: _("That player made or owns this room, so the host cannot do that to them."),
    Why.TOO_MANY_EVENTS: _("This game has reached its limit of moves. Start a new one."),
    Why.BUSY: _("The server is busy with other hints. Try again in a moment."),
    Why.INTERNAL: _("The server failed to carry that out. Nothing changed."),
    Why.NO_SESSION: _("Load this page again to join."),
    Why.SIGNED_OUT: _("You have been signed out."),
    Why.KICKED: _("The host has removed you from this room."),
    Why.PRIVATE: _("This game is not open to you."),
    Why.CLOSED: _("A moderator has closed this room."),
    Why.ROOM_FULL: _("This room is full."),
    Why.NO_ROOM: _("There is no room with that code."),
    Why.TOO_MANY_SOCKETS: _("You have too many games open. Close a few tabs."),
    Why.TOO_FAST: _("Too many messages at once."),
    Why.RESTARTING: _("The server is restarting."),
}

ENDINGS = {
    Ending.SOLVED: _("The puzzle had already been solved."),
    Ending.ALL_DONE: _("The race had ended, with every racer finished or out."),
    Ending.TIME_UP: _("The race had ended at its time limit."),
    Ending.STOPPED: _("The host had ended the game."),
    Ending.CLOSED: _("A moderator had closed the room."),
    Ending.FINISHED: _("You had already finished this race."),
    Ending.LEFT: _("You were already out of this race."),
}

CLOSE_CODES = {
    Why.NO_SESSION: 4401,
    Why.SIGNED_OUT: 4401,
    Why.KICKED: 4403,
    Why.PRIVATE: 4403,
    Why.CLOSED: 4403,
    Why.ROOM_FULL: 4403,
    Why.NO_ROOM: 4404,
    Why.TOO_MANY_SOCKETS: 4409,
    Why.TOO_FAST: 4429,
    Why.RESTARTING: 4503,
}


class AccessRefusal(Refusal):
    """A puzzle, or a variant and size, is kept for an audience that somebody is not in."""

    def __init__(self, barriers: Barriers, why: Why = Why.PRIVATE, other_player: str = "") -> None:
        super().__init__(why)
        self.barriers = barriers
        self.other_player = other_player  # who is shut out, if not the player who is refused


def require_access(barriers: Barriers) -> None:
    if barriers:
        raise AccessRefusal(barriers)


def message_for(refusal: Refusal) -> str:
    """In the language that is active now."""
    if isinstance(refusal, TooLate):
        return str(ENDINGS[refusal.ending])
    if not isinstance(refusal, AccessRefusal):
        return f"{MESSAGES[refusal.why]} {refusal.detail}".strip()
    if not refusal.other_player:
        return str(refusal.barriers)
    if refusal.barriers.needs_group:
        remedy = _("{name} is not a member. Choose another size, or remove them from the room.")
    else:
        remedy = _("{name} is a guest. Ask them to sign in or sign up, or choose another size.")
    return f"{refusal.barriers.reason} {remedy.format(name=refusal.other_player)}"
