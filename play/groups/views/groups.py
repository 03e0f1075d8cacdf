"""Finding, making, joining and renaming a group, and its first page."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from play import rooms
from play.groups import limits, members, pupils
from play.groups.access import for_members, for_owners, render_page
from play.groups.forms import NameForm, NewGroupForm
from play.groups.login_codes import card_key, with_card_key
from play.groups.views.people import invitation_url, report
from play.models import Group, Membership
from play.models.users import User
from play.web import guests
from play.web.refusals import refuse
from play.web.repeats import once_per_press
from puzzles.web import posted

MAX_ROOMS_SHOWN = 12
page_or_form = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    own = Membership.objects.filter(user=request.user.pk or 0).select_related("group")
    context = {
        "memberships": own.annotate(size=Count("group__memberships")).order_by("group__name"),
        "is_account": members.is_account(request.user),
        "may_create": members.may_create(request.user),
    }
    return render(request, "groups/index.html", context)


@with_card_key
@once_per_press
@page_or_form
@sensitive_post_parameters()
def new(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User) or user.is_guest:
        return redirect_to_login(request.get_full_path())
    if not members.may_create(user):
        return refuse(request, _("Your account cannot make groups on this site."), 403)
    form = NewGroupForm(posted(request))
    if form.is_valid():
        limits.ROSTERS.spend(user.pk, guests.address_of(request))
        try:
            with transaction.atomic():
                group = members.create(user, form.cleaned_data["name"])
                enrolment = pupils.enrol(group, form.cleaned_data["roster"], card_key(request))
        except members.GroupError as error:
            form.add_error(None, str(error))
        else:
            report(request, enrolment)
            return redirect("group-cards" if enrolment.added else "group", group.code)
    return render(request, "groups/new.html", {"form": form})


@once_per_press
@page_or_form
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    user, group = request.user, Group.objects.filter(invitation=invitation).first()
    if group is None:
        return refuse(request, _("This invitation no longer works. Ask for a new link."), 404)
    if group.has_member(user):
        return redirect(group)
    if isinstance(user, User) and user.is_pupil:
        return refuse(request, _("A pupil’s account belongs to one class only."), 403)
    if request.method != "POST":
        context = {"group": group, "is_account": members.is_account(user)}
        return render(request, "groups/join.html", context)
    if not isinstance(user, User) or user.is_guest:
        return redirect_to_login(request.get_full_path())
    try:
        members.join(group, user)
    except members.GroupError as error:
        return refuse(request, error, 403)
    return redirect(group)


@require_safe
@for_members
def overview(request: HttpRequest, group: Group) -> HttpResponse:
    alone = group.memberships.count() == 1
    return render_page(
        request,
        group,
        "group",
        rooms=rooms.of_group(group)[:MAX_ROOMS_SHOWN],
        invitation_url=invitation_url(request, group) if alone else None,
    )


@once_per_press
@page_or_form
@for_owners
def settings(request: HttpRequest, group: Group) -> HttpResponse:
    form = NameForm(posted(request), initial={"name": group.name})
    if form.is_valid():
        Group.objects.filter(pk=group.pk).update(name=form.cleaned_data["name"])
        messages.success(request, _("Saved."))
        return redirect("group-settings", group.code)
    return render_page(request, group, "settings", form=form)
