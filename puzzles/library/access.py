"""Who may play what. Every route and socket asks here.

A puzzle must pass two tests: the rule for its variant and size, and, if it is in any collections,
at least one of those. A rotation or mirror counts as the puzzle itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser, Group, Permission, PermissionsMixin
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from puzzles.engine.i18n import joined
from puzzles.engine.wording.phrases import one_of
from puzzles.models import AccessRule, Audience, Collection, Placement, Puzzle
from puzzles.models.audience import OpenTo
from puzzles.models.prepared import prepared

Viewer = AbstractBaseUser | AnonymousUser


@dataclass(frozen=True, slots=True)
class Barriers:
    """What keeps one viewer out. It is false if nothing does.

    As a string it gives the reason and the way in. Wording it needs no database, so a socket can
    do that later, in its own language.
    """

    viewer: Viewer
    rules: Sequence[OpenTo] = ()  # the rule for the variant and size, if it excludes the viewer
    collections: Sequence[OpenTo] = ()  # access to any one of these would be enough
    is_about_collection: bool = False  # the viewer asked for the collection, not for a puzzle

    def __bool__(self) -> bool:
        return bool(self.rules or self.collections or _is_banned(self.viewer))

    def __str__(self) -> str:
        if _is_banned(self.viewer):
            return _("This account has been banned.")
        return joined([self.reason, self.way_in]) if self else ""

    @property
    def reason(self) -> str:
        if self.is_about_collection:
            collected = _("This collection is for {audience}.")
        else:
            collected = _("This puzzle is for {audience}.")
        sentences = [(_("{shape} is for {audience}."), self.rules), (collected, self.collections)]
        return joined(
            sentence.format(shape=gates[0], audience=audience_name(gates))
            for sentence, gates in sentences
            if gates
        )

    @property
    def way_in(self) -> str:
        if not self.needs_group:
            return _("Sign in or sign up to play.")
        if self.has_account:
            sentence = _("To join, ask {contact}.")
        else:
            sentence = _("Sign in if you are a member. To join, ask {contact}.")
        return sentence.format(contact=settings.CONTACT or _("whoever runs this site"))

    @property
    def needs_group(self) -> bool:
        """Whether having an account would not be enough."""
        return _only_groups(self.rules) or _only_groups(self.collections)

    @property
    def has_account(self) -> bool:
        return self.viewer.is_authenticated and not getattr(self.viewer, "is_guest", False)


def audience_name(gates: Sequence[OpenTo]) -> str:
    """Who can pass at least one of these closed rules or collections."""
    if not _only_groups(gates):
        return _("players with an account")
    names = sorted({f"“{gate.group}”" for gate in gates})
    return _("members of {groups}").format(groups=one_of(names))


def _only_groups(gates: Sequence[OpenTo]) -> bool:
    return bool(gates) and all(gate.group_id for gate in gates)


def barriers_to_puzzle(user: Viewer, puzzle: Puzzle) -> Barriers:
    """The puzzle need not be saved: only its variant, size and fingerprint count."""
    rules = barriers_to_shape(user, puzzle.variant, puzzle.size).rules
    if not _closed_homes(puzzle.fingerprint):
        return Barriers(user, rules)
    homes = Collection.objects.filter(placements__puzzle__fingerprint=puzzle.fingerprint)
    return Barriers(user, rules, _shutting_out(user, homes))


def barriers_to_shape(user: Viewer, variant: str, size: int) -> Barriers:
    if (variant, size) not in _shapes_with_a_rule():
        return Barriers(user)
    rule = AccessRule.objects.filter(variant=variant, size=size)
    return Barriers(user, _shutting_out(user, rule))


def barriers_to_collection(user: Viewer, collection: Collection) -> Barriers:
    itself = Collection.objects.filter(pk=collection.pk)
    return Barriers(user, collections=_shutting_out(user, itself), is_about_collection=True)


def why_closed(user: Viewer, puzzle: Puzzle) -> str:
    """The reason and the way in, or "" if the puzzle is open."""
    return str(barriers_to_puzzle(user, puzzle))


def why_shape_closed(user: Viewer, variant: str, size: int) -> str:
    return str(barriers_to_shape(user, variant, size))


def may_play(user: Viewer, puzzle: Puzzle) -> bool:
    return not barriers_to_puzzle(user, puzzle)


def may_play_shape(user: Viewer, variant: str, size: int) -> bool:
    return not barriers_to_shape(user, variant, size)


def may_play_everything(user: Viewer) -> bool:
    if _is_banned(user) or barriers_to_shapes(user):
        return False
    return not (_shut_collections(*circles(AnonymousUser())) and _shut_collections(*circles(user)))


def barriers_to_shapes(user: Viewer) -> list[Barriers]:
    """One for each variant and size that the user may not play."""
    if not _shapes_with_a_rule():
        return []
    return [Barriers(user, [rule]) for rule in closed_shapes(user).select_related("group")]


def first_shut_out(users: QuerySet[Any], variant: str, size: int) -> Barriers | None:
    """The barriers of the first of these users who may not play a variant and size.

    None of them may be banned. Moves wait while this runs, so it first narrows the users down in
    one query instead of asking about each.
    """
    rule = AccessRule.objects.filter(variant=variant, size=size).first()
    if rule is None or rule.audience == Audience.EVERYONE:
        return None
    outside = users.exclude(groups=rule.group_id) if rule.group_id else users.filter(is_guest=True)
    # A curator may play even when outside the audience.
    return next(filter(None, (barriers_to_shape(user, variant, size) for user in outside)), None)


def published_for(user: Viewer) -> QuerySet[Puzzle]:
    """What a user may be shown outside a game: published, under no embargo, and open to them."""
    return playable_by(user) & published()


def published() -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(status=Puzzle.Status.PUBLISHED).unembargoed()


def playable_by(user: Viewer) -> QuerySet[Puzzle]:
    """The puzzles, in any status, that no rule or collection keeps from a user."""
    if _is_banned(user):
        return Puzzle.objects.none()
    closed = closed_shapes(user).filter(variant=OuterRef("variant"), size=OuterRef("size"))
    placed = Placement.objects.filter(puzzle__fingerprint=OuterRef("fingerprint"))
    within_reach = placed.filter(collection__in=open_collections(user))
    return Puzzle.objects.filter(~Exists(closed), ~Exists(placed) | Exists(within_reach))


def open_collections(user: Viewer) -> QuerySet[Collection]:
    return Collection.objects.filter(_includes(user))


def closed_shapes(user: Viewer) -> QuerySet[AccessRule]:
    """The rules that shut a user out of a variant and size."""
    return AccessRule.objects.exclude(_includes(user))


def _shutting_out(
    user: Viewer, gates: QuerySet[AccessRule] | QuerySet[Collection]
) -> Sequence[OpenTo]:
    """All of the gates if none of them lets the user in, and otherwise none."""
    if gates.filter(_includes(user)).exists():
        return []
    return list(gates.select_related("group"))


# Most puzzles have no gate, and every page and every racer asks, so these look for one first.


@prepared
def _shapes_with_a_rule() -> QuerySet[AccessRule, tuple[str, int]]:
    return AccessRule.objects.exclude(audience=Audience.EVERYONE).values_list("variant", "size")


@prepared
def _closed_homes(fingerprint: str) -> QuerySet[Collection, tuple[int]]:
    homes = Collection.objects.filter(placements__puzzle__fingerprint=fingerprint)
    return homes.exclude(audience=Audience.EVERYONE).values_list("pk")[:1]


@prepared
def _shut_collections(audiences: tuple[str, ...], member: int) -> QuerySet[Collection, tuple[int]]:
    return Collection.objects.exclude(open_to(audiences, member)).values_list("pk")[:1]


def circles(user: Viewer) -> tuple[tuple[str, ...], int]:
    """The audiences that a user belongs to, and the id by which they are in groups, or 0.

    Curators belong to all, to try what they publish.
    """
    if not isinstance(user, PermissionsMixin) or _is_banned(user):
        return (Audience.EVERYONE,), 0
    if user.is_superuser or _permission_to_curate(user.pk):
        return tuple(Audience.values), 0
    if getattr(user, "is_guest", False):
        return (Audience.EVERYONE,), user.pk
    return (Audience.EVERYONE, Audience.ACCOUNTS), user.pk


@prepared
def _permission_to_curate(user_id: int) -> QuerySet[Permission, tuple[int]]:
    """What `has_perm` says, without loading every permission that the user has."""
    wanted = Permission.objects.filter(content_type__app_label="puzzles", codename="change_puzzle")
    own, by_group = wanted.filter(user=user_id), wanted.filter(group__user=user_id)
    return own.order_by().values_list("pk").union(by_group.order_by().values_list("pk"))


def open_to(audiences: tuple[str, ...], member: int) -> Q:
    """The rules or collections that admit someone with these `circles`."""
    return Q(audience__in=audiences) | Q(group__in=Group.objects.filter(user=member))


def _includes(user: Viewer) -> Q:
    return open_to(*circles(user))


def _is_banned(user: Viewer) -> bool:
    return user.is_authenticated and not user.is_active
