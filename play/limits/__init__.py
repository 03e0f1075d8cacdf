"""How often one player or one address may do something.

A school shares one address, so each bound on an address leaves room for the largest race.
"""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from play.limits.allowances import Allowance, LocalAllowance, SharedAllowance, local_allowance
from play.models import clock


class LimitError(Exception):
    def __init__(self, limit: "Limit") -> None:
        super().__init__(str(limit.message))
        self.retry_after = limit.seconds - clock.now() // 1000 % limit.seconds


@dataclass(frozen=True)
class Limit:
    """A number of uses allowed in a period. A player is a user's id, or a session's key."""

    name: str
    message: StrOrPromise = ""
    _: KW_ONLY
    per_player: int | None = None
    per_address: int | None = None
    seconds: int = 600
    store: Callable[[str, int, int], Allowance] = SharedAllowance

    def check(self, player: int | str | None, address: str) -> None:
        """Raise `LimitError` if either has used up its share."""
        if any(allowance.is_spent() for allowance in self._allowances(player, address)):
            raise LimitError(self)

    def spend(self, player: int | str | None, address: str) -> None:
        """Count one use, or raise. A use refused to the player is not counted for the address."""
        if not all(allowance.take() for allowance in self._allowances(player, address)):
            raise LimitError(self)

    def _allowances(self, player: int | str | None, address: str) -> Iterator[Allowance]:
        if player and self.per_player is not None:
            yield self.store(f"{self.name}:user {player}", self.per_player, self.seconds)
        if self.per_address is not None:
            uses = self.per_address * settings.ADDRESS_LIMIT_SCALE
            yield self.store(f"{self.name}:{network_of(address)}", uses, self.seconds)


def network_of(address: str) -> str:
    """One household has a whole IPv6 /64, so that counts as one address."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


GUESTS = Limit("guests", _("Too many new players have come from your network."), per_address=2000)
ROOMS = Limit(
    "rooms",
    _("You have started a great many games in a short time."),
    per_player=60,
    per_address=2000,
)
SEARCHES = Limit(
    "searches",
    _("You have opened a great many puzzles in a short time."),
    per_player=60,
    per_address=600,
)
ENGINE_JOBS = Limit(
    "engine",
    _("You have asked the engine for a great deal in a short time."),
    per_player=120,
    per_address=1200,
)
WRONG_CODES = Limit(
    "codes", _("Too many wrong room codes have been tried."), per_player=20, per_address=600
)
SOCKETS_OF_A_SESSION = Limit("sockets", per_player=30, seconds=30, store=local_allowance)
SOCKETS_OF_AN_ADDRESS = Limit("sockets", per_address=3000, seconds=150, store=local_allowance)
MESSAGE_BURST_SECONDS = 5


def messages_of(user_id: int) -> LocalAllowance:
    """All of a player's sockets share one allowance, so that opening another gains nothing."""
    uses = settings.MESSAGES_PER_SECOND * MESSAGE_BURST_SECONDS
    return local_allowance(f"messages:user {user_id}", uses, MESSAGE_BURST_SECONDS)
