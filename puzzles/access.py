"""Who may play what. Every route and socket asks here.

A puzzle must pass two tests: the rule for its variant and size, and, if it is in any collections,
at least one of those. A rotation or mirror counts as the puzzle itself.

Each `why_..._closed` function gives the reason and the way in, or "" if the thing is open.
"""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser, PermissionsMixin
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from puzzles.models import AccessRule, Audience, Collection, Placement, Puzzle
from puzzles.models.audience import OpenTo

Viewer = AbstractBaseUser | AnonymousUser


def why_closed(user: Viewer, puzzle: Puzzle) -> str:
    """The puzzle need not be saved: only its variant, size and fingerprint count."""
    homes = Collection.objects.filter(placements__puzzle__fingerprint=puzzle.fingerprint)
    rule = AccessRule.objects.filter(variant=puzzle.variant, size=puzzle.size)
    return _explain(user, _shutting_out(user, rule), _shutting_out(user, homes))


def why_shape_closed(user: Viewer, variant: str, size: int) -> str:
    rule = AccessRule.objects.filter(variant=variant, size=size)
    return _explain(user, _shutting_out(user, rule))


def may_play(user: Viewer, puzzle: Puzzle) -> bool:
    return not why_closed(user, puzzle)


def may_play_shape(user: Viewer, variant: str, size: int) -> bool:
    return not why_shape_closed(user, variant, size)


def all_may_play_shape(users: QuerySet[Any], variant: str, size: int) -> bool:
    """For users who are not banned. Moves wait for this, so it does not ask about each in turn."""
    rule = AccessRule.objects.filter(variant=variant, size=size).first()
    if rule is None or rule.audience == Audience.EVERYONE:
        return True
    outside = users.exclude(groups=rule.group_id) if rule.group_id else users.filter(is_guest=True)
    return all(may_play_shape(user, variant, size) for user in outside)  # a curator still may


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
    # Most puzzles have no gate, and a race asks for each racer, so look for one first.
    if not gates.exists() or gates.filter(_includes(user)).exists():
        return []
    return list(gates.select_related("group"))


def _explain(user: Viewer, *barriers: Sequence[OpenTo]) -> str:
    """Each barrier is a list of gates. The user would have to pass one gate of every barrier."""
    if _is_banned(user):
        return _("This account has been banned.")
    barriers = tuple(filter(None, barriers))
    if not barriers:
        return ""
    needs_group = any(all(gate.group for gate in gates) for gates in barriers)
    return " ".join([*map(_reason, barriers), _way_in(user, needs_group)])


def _reason(gates: Sequence[OpenTo]) -> str:
    if isinstance(gates[0], AccessRule):
        for_accounts = _("{shape} is for players with an account.")
        for_groups = _("{shape} is for members of {groups}.")
    else:
        for_accounts = _("This puzzle is for players with an account.")
        for_groups = _("This puzzle is for members of {groups}.")
    names = sorted({f"“{gate.group}”" for gate in gates})
    sentence = for_groups if all(gate.group for gate in gates) else for_accounts
    return sentence.format(shape=gates[0], groups=get_text_list(list(names)))


def _way_in(user: Viewer, needs_group: bool) -> str:
    if not needs_group:
        return _("Sign in or sign up to play.")
    if user.is_authenticated and not getattr(user, "is_guest", False):
        sentence = _("To join, ask {contact}.")
    else:
        sentence = _("Sign in if you are a member. To join, ask {contact}.")
    return sentence.format(contact=settings.CONTACT or _("whoever runs this site"))


def _includes(user: Viewer) -> Q:
    """The audiences that a user belongs to. Curators belong to all, to try what they publish."""
    if not isinstance(user, PermissionsMixin) or _is_banned(user):
        return Q(audience=Audience.EVERYONE)
    if user.has_perm("puzzles.change_puzzle"):
        return Q(audience__in=Audience.values)
    plain = [Audience.EVERYONE, *([] if getattr(user, "is_guest", False) else [Audience.ACCOUNTS])]
    return Q(audience__in=plain) | Q(group__in=user.groups.all())


def _is_banned(user: Viewer) -> bool:
    return user.is_authenticated and not user.is_active
