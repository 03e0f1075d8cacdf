"""What each refusal tells the player."""

from django.utils.translation import gettext_lazy as _

from play.game.refusal import Reason, Refusal, TooLate
from play.game.values import Ending
from puzzles.engine.i18n import joined
from puzzles.library.access import Barriers

MESSAGES = {
    Reason.MALFORMED: _("That message could not be read."),
    Reason.TOO_LARGE: _("That message is too large."),
    Reason.OUT_OF_RANGE: _("There is no such cell, clue, height, colour, player or setting here."),
    Reason.GIVEN: _("That height is given, and cannot change."),
    Reason.NOT_YOUR_BOARD: _("You are not playing on that board."),
    Reason.NOT_HOST: _("Only the host can do that."),
    Reason.NOT_OWNER: _("Only the room’s own host can do that, and not someone who stands in."),
    Reason.HOST_PLAYS: _("Only a host who does not play can see the boards."),
    Reason.TOO_MANY_BOARDS: _("The live view is for rooms of up to 100 players."),
    Reason.NOT_ALLOWED: _("That is not allowed in this room."),
    Reason.NOT_NOW: _("That cannot be done at this point in the game."),
    Reason.LOCKED: _("The host has locked this room. You can watch."),
    Reason.FULL: _("Every place is taken. You can watch."),
    Reason.CHAT_OFF: _("The host has switched chat off."),
    Reason.CHAT_TOO_FAST: _("Wait a few seconds before saying more."),
    Reason.BAD_TEXT: _("A name takes 1 to 24 characters, and a line of chat 1 to 280."),
    Reason.NAME_TAKEN: _("Somebody in this room has that name. Choose another."),
    Reason.NAMES_GENERATED: _("This room shows generated names only."),
    Reason.NO_HINT: _("No hint is showing."),
    Reason.BOARD_CHANGED: _("The board changed while the hint was made. Ask again."),
    Reason.TOO_MANY_TRIALS: _("Trials nest nine deep at most. Keep or discard one first."),
    Reason.NO_PUZZLE: _("A new puzzle is still being made."),
    Reason.NO_RACERS: _("Nobody is here to race."),
    Reason.SET_ASIDE: _("This puzzle has been set aside for a daily or a set. Race on another."),
    Reason.RACERS_RETURNING: _(
        "Racers are still reconnecting after an outage. Wait a few seconds."
    ),
    Reason.ROOM_MAKER: _("That player made or owns this room, so the host cannot do that to them."),
    Reason.TOO_MANY_EVENTS: _("This game has reached its limit of moves. Start a new one."),
    Reason.BUSY: _("The server is busy with other hints. Try again in a moment."),
    Reason.INTERNAL: _("The server failed to carry that out. Nothing changed."),
    Reason.NO_SESSION: _("Load this page again to join."),
    Reason.SIGNED_OUT: _("You have been signed out."),
    Reason.KICKED: _("The host has removed you from this room."),
    Reason.PRIVATE: _("This game is not open to you."),
    Reason.CLOSED: _("A moderator has closed this room."),
    Reason.ROOM_FULL: _("This room is full."),
    Reason.NO_ROOM: _("There is no room with that code."),
    Reason.TOO_MANY_SOCKETS: _("You have too many games open. Close a few tabs."),
    Reason.TOO_FAST: _("Too many messages at once."),
    Reason.RESTARTING: _("The server is restarting."),
    Reason.CROWDED: _("Many players are connecting at once. Your turn will come in a moment."),
}

ENDINGS = {
    Ending.SOLVED: _("The puzzle had already been solved."),
    Ending.ALL_DONE: _("The race had ended, with every racer finished or out."),
    Ending.TIME_UP: _("The game had ended at its time limit."),
    Ending.STOPPED: _("The host had ended the game."),
    Ending.CLOSED: _("A moderator had closed the room."),
    Ending.FINISHED: _("You had already finished this race."),
    Ending.LEFT: _("You were already out of this race."),
}


class AccessRefusal(Refusal):
    """A puzzle, or a variant and size, is kept for an audience that somebody is not in."""

    def __init__(
        self, barriers: Barriers, reason: Reason = Reason.PRIVATE, other_player: str = ""
    ) -> None:
        super().__init__(reason)
        self.barriers = barriers
        self.other_player = other_player  # who is shut out, if not the player who is refused


def require_access(barriers: Barriers) -> None:
    if barriers:
        raise AccessRefusal(barriers)


def message_for(refusal: Refusal) -> str:
    """The refusal's sentence for the player, in the active language."""
    if isinstance(refusal, TooLate):
        return str(ENDINGS[refusal.ending])
    if not isinstance(refusal, AccessRefusal):
        return joined([str(MESSAGES[refusal.reason]), refusal.detail])
    if not refusal.other_player:
        return str(refusal.barriers)
    if refusal.barriers.needs_group:
        remedy = _("{name} is not a member. Choose another size, or remove them from the room.")
    else:
        remedy = _("{name} is a guest. Ask them to sign in or sign up, or choose another size.")
    return joined([refusal.barriers.reason, remedy.format(name=refusal.other_player)])
