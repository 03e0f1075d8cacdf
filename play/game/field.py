"""A large room's field at one moment. Each viewer is shown the leaders and their neighbours."""

from collections.abc import Mapping, Sequence
from itertools import islice

from play.game import frames
from play.game.standings import Standing
from play.game.state import ChatMessage
from play.game.values import SeatNumber

# A room within both of these sends every member to every socket, as it always has.
MOST_PLAYERS_LISTED, MOST_MEMBERS_LISTED = 100, 300

LEADERS = 5
LEADERS_FOR_WATCHERS = 30  # and for the host, since a projector is one or the other
NEIGHBOURS = 2  # on each side
MOST_FOUND = 20
BANDS = 10


class Field:
    """It holds copies, so it may be read while the room changes."""

    def __init__(
        self,
        members: Sequence[frames.Member],
        filled: Mapping[SeatNumber, int],
        blanks: int,
        standings: dict[frames.StandingsOf, list[Standing]],
        chat: list[ChatMessage],
        hosts: tuple[SeatNumber, ...],
        presence: frames.Presence,
    ) -> None:
        """`filled` has every racer, and `hosts` is the host, then the owner and the maker."""
        self.chat, self._filled, self._hosts = chat, filled, hosts
        self._members = {member.seat: member for member in members}
        self._here, self._away = set(presence.here), set(presence.away)
        inside = [member for member in members if not member.kicked]
        players = [member for member in inside if member.playing]
        racers = sorted((member for member in inside if member.seated), key=self._rank)
        # Before a race, the latest to come are at the front.
        self._order = [member.seat for member in racers or reversed(players)]
        self._positions = {member.seat: index for index, member in enumerate(racers)}
        self._standings = {
            of: {each.seat: (index, each) for index, each in enumerate(listed)}
            for of, listed in standings.items()
        }
        self._for_all = {*hosts, *(line.seat for line in chat)} & self._members.keys()
        self._kicked = [member.seat for member in members if member.kicked][-MOST_FOUND:]
        bands = [0] * BANDS
        for member in racers:
            if not member.result:
                bands[min(filled[member.seat] * BANDS // blanks, BANDS - 1)] += 1
        self._counts = frames.Counts(
            members=len(inside),
            present=len(self._here) + len(self._away),
            players=len(players),
            ready=sum(member.ready for member in players),
            racers=len(racers),
            finished=sum(bool(member.result and member.result.place) for member in racers),
            in_series=sum(not self._members[each.seat].kicked for each in standings["series"]),
            bands=bands,
        )

    def shows_more_to(self, seat: SeatNumber) -> bool:
        member = self._members.get(seat)
        return seat == self._hosts[0] or not (member and (member.playing or member.seated))

    def frame(self, seat: SeatNumber, sought: str = "") -> frames.FieldChange:
        """For a viewer, who may be looking for others by a part of their name."""
        leaders = LEADERS_FOR_WATCHERS if self.shows_more_to(seat) else LEADERS
        shown = {seat, *self._order[:leaders], *self._for_all} & self._members.keys()
        position = self._positions.get(seat)
        if position is not None:
            shown.update(self._order[max(0, position - NEIGHBOURS) : position + NEIGHBOURS + 1])
        standings = {}
        for of, by_seat in self._standings.items():
            listed = {*islice(by_seat, leaders), seat} & by_seat.keys()
            standings[of] = [each for _, each in sorted(by_seat[who] for who in listed)]
            shown |= listed
        if seat == self._hosts[0]:
            shown.update(self._kicked)
        found = self._find(sought, seat == self._hosts[0])
        seats = sorted(shown.union(found))
        return frames.FieldChange(
            field=frames.Field(
                counts=self._counts,
                positions={s: self._positions[s] + 1 for s in seats if s in self._positions},
                sought=sought.strip(),
                found=found,
                here=[s for s in seats if s in self._here],
                away=[s for s in seats if s in self._away],
            ),
            members=[self._members[s] for s in seats],
            progress={s: self._filled[s] for s in seats if s in self._filled},
            standings=standings,
        )

    def _rank(self, racer: frames.Member) -> tuple[float, bool, int]:
        result = racer.result
        place = result.place if result else None
        return (place or float("inf"), bool(result and result.gave_up), -self._filled[racer.seat])

    def _find(self, sought: str, kicked_too: bool) -> list[SeatNumber]:
        if not (sought := sought.strip().casefold()):
            return []
        members = (m for m in self._members.values() if kicked_too or not m.kicked)
        return list(islice((m.seat for m in members if sought in m.name.casefold()), MOST_FOUND))
