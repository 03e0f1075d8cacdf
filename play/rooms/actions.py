"""Making, finding and acting on rooms from pages and commands."""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from msgspec import structs

from play import limits
from play.game import commands
from play.game.decide import open_room
from play.game.events import Opened, Options
from play.game.modes import PRIVATE_MODES, Mode
from play.game.refusal import Refusal
from play.game.rounds import SPRINT_MINUTES
from play.game.values import Deal
from play.models import Eviction, Game, Group, Member, Room, clock
from play.models.users import User
from play.rooms import group_rooms, log, names
from play.rooms.store import Request, Store
from play.rooms.world import PRESENT_FOR
from puzzles.engine.puzzle import Level
from puzzles.library import stock
from puzzles.models import Shelf
from puzzles.models.prepared import prepared

# No vowels, so no words; and nothing that is misread or misheard as another: 0 O, 1 I L, 5 S, N M.
CODE_ALPHABET = "2346789CFGHJKMQRTWXY"
CODE_LENGTH = 7
GROUP_ROOM_SHOWN_FOR = timedelta(days=1)  # so that a teacher can open one before class


def create(
    user: User,
    mode: Mode,
    puzzle: Deal | stock.Kind,
    *,
    quick: bool = False,
    group: Group | None = None,
) -> Room:
    """Make a room and join it. One that its host starts may be given a kind of puzzle instead."""
    first = puzzle if isinstance(puzzle, Deal) else None
    if isinstance(puzzle, Deal):
        puzzle = stock.nearest(
            puzzle.puzzle.variant, puzzle.puzzle.size, puzzle.level or Level.EXPERT
        )
    options = Options(*puzzle, minutes=_default_minutes(puzzle.size))
    if user.is_pupil and not mode.rules.private:
        group = Group.objects.of(user).get()
    if group and group.is_class:
        options = structs.replace(options, generated_names=True, chat=False)
    return _open(user, Opened(mode, options, first, quick), puzzle, group)


def create_sprint(user: User, deals: Sequence[Deal]) -> Room:
    """The room holds all of its puzzles from the start, so it never waits for a shelf."""
    first, *later = deals
    assert first.level
    kind = stock.Kind(first.puzzle.variant, first.puzzle.size, first.level)
    options = Options(*kind, minutes=SPRINT_MINUTES)
    return _open(user, Opened(Mode.SPRINT, options, first, later=tuple(later)), kind)


@transaction.atomic
def _open(user: User, opened: Opened, kind: stock.Kind, group: Group | None = None) -> Room:
    room = _with_new_code(Room(mode=opened.mode, quick=opened.quick, group=group, **kind._asdict()))
    if opened.first and not (opened.first.offline or opened.mode.rules.many_boards):
        opened = structs.replace(opened, unseen=True)
    log.append([(room.pk, open_room(opened, clock.now())[1])])
    act(room, user, commands.Join(id=None, watch=opened.mode.rules.classroom))
    return room


def act(room: Room, user: User | None, command: commands.Command) -> None:
    """Carry out one command, or raise its `Refusal`. Open sockets learn of it within a second."""
    request = Request(room.pk, user.pk if user else None, command)
    Store().commit([request])
    if request.refusal:
        raise request.refusal


def start_clock(room: Room) -> None:
    """Call this before a game's clues leave by any way but a socket, or they could be studied
    before its clock had started."""
    if not room.closed and log.load(room.pk)[0].unseen:
        act(room, None, commands.StartClock(id=None))


@transaction.atomic
def give_to_class(room: Room, pupil: User) -> None:
    """A room that a teacher opened from the front page becomes the class's when a pupil comes."""
    if group_rooms.adopt(room, Group.objects.of(pupil).get()):
        host = room.members.get(seat=log.load(room.pk)[0].host).user
        act(room, host, commands.Configure(generated_names=True, chat=False, id=None))
    room.refresh_from_db()


def close(room: Room) -> None:
    if not room.closed:
        act(room, None, commands.Close(id=None))


def refresh_name(user_id: int) -> None:
    """Once this transaction commits, show the user's new name in each room that somebody is in."""
    names.avoid_clashes(user_id)
    open_now = Member.objects.filter(
        room=OuterRef("room"), seen_at__gt=timezone.now() - PRESENT_FOR
    )
    seats = Member.objects.filter(Exists(open_now), user=user_id).exclude(
        room__mode__in=PRIVATE_MODES
    )
    requests = [
        Request(room_id, command=commands.RefreshName(seat, id=None))
        for room_id, seat in seats.values_list("room", "seat")
    ]
    if requests:
        transaction.on_commit(lambda: Store().commit(requests), robust=True)


def user_changed(
    instance: User, created: bool = False, update_fields: Collection[str] | None = None, **_: object
) -> None:
    """A signal receiver, since a user can be renamed or deleted in many places, the admin too."""
    if not created and (update_fields is None or {"username", "nickname"} & set(update_fields)):
        refresh_name(instance.pk)


def evict(user_id: int, session_key: str = "", room_id: int | None = None) -> None:
    """Close a user's sockets in every process, or those of one session or one group's room."""
    Eviction.objects.create(user_id=user_id, session_key=session_key, room_id=room_id)


def find(code: str, user_id: int | None, address: str) -> Room | None:
    """The room with a code as someone typed it. Past the limit on guesses, only members get in."""
    code = "".join(code.upper().replace("-", " ").split())
    room = next(iter(_with_code(code)), None) if code.isascii() and code.isalnum() else None
    if room is None:
        limits.WRONG_CODES.spend(user_id, address)
    elif not (user_id and member_of(room, user_id)):
        limits.WRONG_CODES.check(user_id, address)
    return room


@prepared
def _with_code(code: str) -> QuerySet[Room]:
    return Room.objects.filter(code=code)


def member_of(room: Room, user_id: int) -> Member | None:
    return next(iter(_member(room.pk, user_id)), None)


@prepared
def _member(room_id: int, user_id: int) -> QuerySet[Member]:
    return Member.objects.filter(room=room_id, user=user_id)


def listed(most: int) -> list[Room]:
    """The rooms that hosts have listed and that somebody is in, with a count `present`."""
    return _listed(timezone.now() - PRESENT_FOR, most=most)


@prepared
def _listed(since: datetime, *, most: int) -> QuerySet[Room]:
    here = Q(members__seen_at__gt=since, members__kicked=False)
    return (
        Room.objects.filter(listed=True, closed=False)
        .annotate(present=Count("members", filter=here))
        .filter(present__gt=0)
        .order_by("-pk")[:most]
    )


def of_group(group: Group) -> QuerySet[Room]:
    """The group's rooms that somebody was lately in, with a count `present`."""
    now = timezone.now()
    here = Q(members__seen_at__gt=now - PRESENT_FOR, members__kicked=False)
    lately = Member.objects.filter(room=OuterRef("pk"), seen_at__gt=now - GROUP_ROOM_SHOWN_FOR)
    return (
        group.rooms.filter(Exists(lately), closed=False)
        .exclude(mode__in=PRIVATE_MODES)
        .annotate(present=Count("members", filter=here))
        .order_by("-present", "-pk")
    )


def quick_race(user: User, kind: stock.Kind) -> Room:
    """Join whoever waits for a race of this kind, or be the first to wait."""
    if user.is_pupil:
        raise group_rooms.no_strangers()
    with transaction.atomic():
        # Lock the shelf, so that two players who click at the same moment get the same room.
        Shelf.objects.select_for_update(no_key=True).get(pk=kind.shelf.pk)
        now = timezone.now()
        someone = Member.objects.filter(room=OuterRef("pk"), seen_at__gt=now - PRESENT_FOR)
        room = (
            Room.objects.filter(quick=True, closed=False, games=None, **kind._asdict())
            .filter(Exists(someone), created_at__gt=now - timedelta(hours=1))
            .first()
        )
        if room is None:
            return create(user, Mode.RACE, kind, quick=True)
    try:
        act(room, user, commands.Join(id=None))
    except Refusal:  # it filled up
        return create(user, Mode.RACE, kind, quick=True)
    if Game.objects.filter(room=room).exclude(seats__member__user=user).exists():
        return quick_race(user, kind)  # that race started a moment ago, without this user
    return room


def _default_minutes(size: int) -> int:
    return {3: 5, 4: 10, 5: 15, 6: 20, 7: 30}.get(size, 60)


def _with_new_code(room: Room) -> Room:
    for attempts_left in reversed(range(5)):
        room.code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
        try:
            with transaction.atomic():
                room.save()
            break
        except IntegrityError:
            if not attempts_left:
                raise
    return room
