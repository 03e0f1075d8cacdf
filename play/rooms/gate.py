"""The refusals that depend on who a user is, which the pure rules cannot know."""

from django.db.models import Case, QuerySet, When
from django.utils.translation import gettext as _

from play.game import commands as c
from play.game.refusal import Reason, Refusal, require
from play.game.text import MAX_NAME, clean
from play.game.values import SeatNumber
from play.models import Member, Room
from play.models.users import User
from play.rooms import group_rooms, names
from play.rooms.loaded import LoadedRoom
from play.rooms.refusals import AccessRefusal, require_access
from puzzles.engine.symmetry import fingerprint
from puzzles.library import access, embargo
from puzzles.models import Puzzle
from puzzles.models.prepared import prepared


def check(room: LoadedRoom, user_id: int, seat: SeatNumber, command: c.Command) -> None:
    if isinstance(command, c.Configure) and seat == room.state.host:
        _check_switches(room, user_id, command)
    match command:
        case c.Join():
            found = _active_user(user_id)
            require(found, Reason.NO_SESSION)
            require_entry(room, found[0])
        case c.Rename() if not room.state.options.generated_names:
            _check_rename(room, user_id, seat, command)
        case c.Configure(variant=None, size=None):
            pass
        case c.Configure() | c.Start() | c.Again() if seat == room.state.host:
            options = room.state.options
            variant = getattr(command, "variant", None) or options.variant
            size = getattr(command, "size", None) or options.size
            _require_shape_for_all(room, user_id, variant, size)
            if isinstance(command, c.Start) and (chosen := room.state.next_deal):
                # The puzzle may have been given to a daily or a set since the host chose it.
                require(not embargo.is_set_aside(fingerprint(chosen.puzzle)), Reason.SET_ASIDE)


def _check_switches(room: LoadedRoom, user_id: int, command: c.Configure) -> None:
    """A group's room is never listed, and a pupil cannot undo what protects the class."""
    options = room.state.options
    if command.listed and Room.objects.filter(pk=room.id).exclude(group=None).exists():
        raise Refusal(Reason.NOT_ALLOWED, _("A group’s room is listed on the group’s page only."))
    opens_chat = command.chat and not options.chat
    if opens_chat or (command.generated_names is False and options.generated_names):
        require(not _is_pupil(user_id), Reason.NOT_ALLOWED)


def _check_rename(room: LoadedRoom, user_id: int, seat: SeatNumber, command: c.Rename) -> None:
    target = seat if command.seat is None else command.seat
    if target == seat:
        require(seat in room.guests, Reason.NOT_ALLOWED)  # an account goes by its user name
    else:
        require(not _is_pupil(user_id), Reason.NOT_ALLOWED)
    if target == seat or seat == room.state.host:
        wanted = names.key(clean(command.name, MAX_NAME))
        require(wanted not in names.in_use(room, target), Reason.NAME_TAKEN)


def _is_pupil(user_id: int) -> bool:
    return User.objects.filter(pk=user_id, is_pupil=True).exists()


def require_entry(room: LoadedRoom, user: access.Viewer) -> None:
    """The user must be allowed its company, its puzzles, and the variant and size it will deal."""
    state = room.state
    if not state.mode.rules.private:
        group_rooms.require_entry(_room(room.id)[0], user)
    deals = filter(None, [state.next_deal, state.game.deal if state.game else None])
    for puzzle in _puzzles(tuple(deal.puzzle_id for deal in deals)):
        require_access(access.barriers_to_puzzle(user, puzzle))
    require_access(access.barriers_to_shape(user, state.options.variant, state.options.size))


@prepared
def _active_user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)


@prepared
def _room(room_id: int) -> QuerySet[Room]:
    return Room.objects.filter(pk=room_id)


@prepared
def _puzzles(ids: tuple[int, ...]) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(pk__in=ids)


def _require_shape_for_all(room: LoadedRoom, host_id: int, variant: str, size: int) -> None:
    """Every member must be allowed the variant and size, since watchers see the puzzle too."""
    inside = room.users(seat for seat, member in room.state.members.items() if not member.kicked)
    # The host comes first, since removing others would not help a host who is shut out.
    users = User.objects.filter(pk__in=inside, is_active=True).order_by(
        Case(When(pk=host_id, then=0), default=1), "pk"
    )
    if barriers := access.first_shut_out(users, variant, size):
        member = Member.objects.get(room=room.id, user=barriers.viewer.pk)
        other_player = "" if member.user_id == host_id else member.name
        raise AccessRefusal(barriers, Reason.NOT_ALLOWED, other_player)
