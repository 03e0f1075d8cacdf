"""Why a command was not carried out. The codes are part of the socket protocol."""

from enum import StrEnum, auto

from play.game.values import Ending


class Reason(StrEnum):
    MALFORMED = auto()
    TOO_LARGE = auto()
    OUT_OF_RANGE = auto()
    GIVEN = auto()
    NOT_YOUR_BOARD = auto()
    NOT_HOST = auto()
    NOT_OWNER = auto()
    HOST_PLAYS = auto()
    TOO_MANY_BOARDS = auto()
    NOT_ALLOWED = auto()
    NOT_NOW = auto()
    LOCKED = auto()
    FULL = auto()
    CHAT_OFF = auto()
    CHAT_TOO_FAST = auto()
    BAD_TEXT = auto()
    NAME_TAKEN = auto()
    NAMES_GENERATED = auto()
    NO_HINT = auto()
    BOARD_CHANGED = auto()
    TOO_MANY_TRIALS = auto()
    NO_PUZZLE = auto()
    NO_RACERS = auto()
    SET_ASIDE = auto()
    RACERS_RETURNING = auto()
    ROOM_MAKER = auto()
    TOO_MANY_EVENTS = auto()
    BUSY = auto()
    INTERNAL = auto()
    # Each of the following also closes the socket.
    NO_SESSION = auto()
    SIGNED_OUT = auto()
    KICKED = auto()
    PRIVATE = auto()
    CLOSED = auto()
    ROOM_FULL = auto()
    NO_ROOM = auto()
    TOO_MANY_SOCKETS = auto()
    TOO_FAST = auto()
    RESTARTING = auto()
    CROWDED = auto()


class Refusal(Exception):  # noqa: N818 - an answer to the player, not a fault
    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail


class TooLate(Refusal):
    """A move that arrived after its game had ended."""

    def __init__(self, reason: Reason, ending: Ending) -> None:
        super().__init__(reason)
        self.ending = ending


class Crowded(Refusal):
    """Too many are connecting at once."""

    def __init__(self, retry_after: int) -> None:
        super().__init__(Reason.CROWDED)
        self.retry_after = retry_after


def require(condition: object, reason: Reason) -> None:
    if not condition:
        raise Refusal(reason)
