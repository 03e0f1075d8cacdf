"""Who is in a group, and what its owners can do about that."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from play.groups import limits, members, pupils
from play.groups.access import for_members, for_owners, membership_of, render_page
from play.groups.forms import RealNameForm, RosterForm
from play.groups.login_codes import card_key, with_card_key
from play.models import Group
from play.ranking.people import Person
from play.web import guests
from play.web.repeats import once_per_press
from puzzles.engine.i18n import joined
from puzzles.web import posted, public_url

_MAX_NAMED = 5  # in one message
page_or_form = require_http_methods(["GET", "HEAD", "POST"])


def invitation_url(request: HttpRequest, group: Group) -> str:
    return public_url(request, reverse("group-join", args=[group.invitation]))


@require_safe
@for_members
def everyone(request: HttpRequest, group: Group) -> HttpResponse:
    real_names, is_owner = group.real_names(request.user), group.has_owner(request.user)
    # The roster's order is usually the alphabet's, which would give away who is who.
    order = ("-is_owner", "user__is_pupil", "pk" if is_owner else "user__username")
    rows = [
        (each, Person.of(each.user), real_names.get(each.user_id))
        for each in group.memberships.select_related("user").order_by(*order)
    ]
    link = invitation_url(request, group) if is_owner else None
    return render_page(request, group, "members", rows=rows, invitation_url=link)


@with_card_key
@once_per_press
@page_or_form
@sensitive_post_parameters()
@for_owners
def member(request: HttpRequest, group: Group, number: int) -> HttpResponse:
    membership = membership_of(group, number)
    form = RealNameForm(posted(request), initial={"real_name": membership.real_name})
    if membership.user.is_pupil and form.is_valid():
        try:
            pupils.rename(membership, form.cleaned_data["real_name"])
        except members.GroupError as error:
            form.add_error("real_name", str(error))
        else:
            messages.success(request, _("Saved."))
            return redirect("group-member", group.code, number)
    return render_page(request, group, "member", membership=membership, form=form)


@once_per_press
@require_POST
@for_owners
def set_owner(request: HttpRequest, group: Group, number: int) -> HttpResponse:
    members.set_owner(membership_of(group, number), request.POST.get("owner") == "1")
    return redirect("group-members", group.code)


@once_per_press
@require_POST
@for_owners
def remove(request: HttpRequest, group: Group, number: int) -> HttpResponse:
    membership = membership_of(group, number)
    members.remove(membership)
    if membership.user == request.user:
        return redirect("groups")
    message = _("{name} was removed. Replace the invitation link if they should not come back.")
    messages.success(request, message.format(name=membership.user.display_name))
    return redirect("group-members", group.code)


@once_per_press
@require_POST
@for_members
def leave(request: HttpRequest, group: Group) -> HttpResponse:
    members.remove(group.memberships.get(user=request.user.pk))
    messages.success(request, _("You have left {group}.").format(group=group.name))
    return redirect("groups")


@once_per_press
@require_POST
@for_owners
def replace_invitation(request: HttpRequest, group: Group) -> HttpResponse:
    members.replace_invitation(group)
    messages.success(request, _("The invitation has a new link. The old one no longer works."))
    return redirect("group-members", group.code)


@with_card_key
@once_per_press
@page_or_form
@sensitive_post_parameters()
@for_owners
def roster(request: HttpRequest, group: Group) -> HttpResponse:
    form = RosterForm(posted(request))
    if form.is_valid():
        limits.ROSTERS.spend(request.user.pk, guests.address_of(request))
        try:
            enrolment = pupils.enrol(group, form.cleaned_data["roster"], card_key(request))
        except members.GroupError as error:
            form.add_error("roster", str(error))
        else:
            report(request, enrolment)
            return redirect("group-cards" if enrolment.added else "group-members", group.code)
    return render_page(request, group, "roster", form=form)


@once_per_press
@require_POST
@for_owners
def release(request: HttpRequest, group: Group, number: int) -> HttpResponse:
    membership = membership_of(group, number)
    pupils.release(membership)
    message = _("{name} is now an ordinary account. Its card works until a password is set.")
    messages.success(request, message.format(name=membership.user.display_name))
    return redirect("group-members", group.code)


def report(request: HttpRequest, enrolment: pupils.Enrolment) -> None:
    """Say what became of every name in a roster."""
    if added := len(enrolment.added):
        message = ngettext("{count} pupil was added.", "{count} pupils were added.", added)
        messages.success(request, message.format(count=added))
    for names, message in [
        (enrolment.known, _("Already in the class, so not added again: {names}.")),
        (enrolment.repeated, _("Listed more than once, and added once: {names}.")),
    ]:
        if names := list(dict.fromkeys(names)):
            some = "; ".join(names[:_MAX_NAMED]) + (" …" if len(names) > _MAX_NAMED else "")
            advice = _("If two pupils share a name, add the second with an initial.")
            messages.warning(request, joined([message.format(names=some), advice]))
