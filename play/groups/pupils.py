"""The accounts that a roster makes. `skyscrapers_site.accounts.pupils` exports and deletes them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from play.game import nicknames
from play.groups import limits, login_codes, members, roster
from play.groups.members import GroupError
from play.models import Group, Membership
from play.models.users import User
from play.ranking import standing_store

_SHORT_NAME_TRIES = 10


@dataclass
class Enrolment:
    added: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)  # the class had these already
    repeated: list[str] = field(default_factory=list)  # the roster listed these more than once


def of(group: Group) -> QuerySet[Membership]:
    """In the roster's order."""
    return group.memberships.filter(user__is_pupil=True).select_related("user").order_by("pk")


@transaction.atomic
def enrol(group: Group, names: Sequence[str], card_key: str) -> Enrolment:
    """Make an account and a card for each name that the class does not have yet."""
    members.lock(group)
    present = [roster.key(name) for name in of(group).values_list("real_name", flat=True)]
    outcome, seen = Enrolment(), set()
    for name in names:
        key = roster.key(name)
        if key in present:
            outcome.known.append(name)
        else:
            (outcome.repeated if key in seen else outcome.added).append(name)
        seen.add(key)
    if len(present) + len(outcome.added) > limits.MAX_PUPILS:
        message = _("A group has room for {limit} pupils, and this would make {total}.")
        total = len(present) + len(outcome.added)
        raise GroupError(message.format(limit=limits.MAX_PUPILS, total=total))
    members.require_places(group, len(outcome.added))
    for name in outcome.added:
        pupil = _new_account()
        group.memberships.create(user=pupil, real_name=name)
        login_codes.issue(pupil, card_key)
    return outcome


@transaction.atomic
def rename(membership: Membership, real_name: str) -> None:
    members.lock(membership.group)
    others = of(membership.group).exclude(pk=membership.pk).values_list("real_name", flat=True)
    if roster.key(real_name) in map(roster.key, others):
        raise GroupError(_("Another pupil has that name. Add an initial to tell them apart."))
    of(membership.group).filter(pk=membership.pk).update(real_name=real_name)


@transaction.atomic
def replace_cards(group: Group, pupils: QuerySet[Membership], card_key: str) -> None:
    members.lock(group)
    for membership in pupils:
        login_codes.replace(membership.user, card_key)


@transaction.atomic
def release(membership: Membership) -> None:
    """Make it an ordinary private account. Its card works until its holder sets a password."""
    standing_store.lock()  # Saving the user updates the leaderboards, whose lock comes first.
    Membership.objects.filter(pk=membership.pk).update(real_name="")
    membership.user.is_pupil = False
    membership.user.save(update_fields=["is_pupil"])


def _new_account() -> User:
    tries = 0
    while True:
        name, tries = nicknames.nickname().replace(" ", "-"), tries + 1
        if tries > _SHORT_NAME_TRIES:  # on a site where most of them are taken
            name += f"-{nicknames.number()}"
        with suppress(IntegrityError), transaction.atomic():
            return User.objects.create_user(name, is_pupil=True, is_private=True)
