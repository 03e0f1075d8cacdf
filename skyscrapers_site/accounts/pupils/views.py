from collections.abc import Iterable

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from play.groups import limits, pupils
from play.groups.access import for_owners, render_page
from play.models import Group, Membership
from play.web import guests
from play.web.repeats import once_per_press
from puzzles.web import posted
from skyscrapers_site.accounts import export
from skyscrapers_site.accounts.deletion import delete_group, delete_user


class GroupDeletionForm(forms.Form):
    pupils = forms.ChoiceField(
        widget=forms.RadioSelect,
        choices={
            "delete": _("Delete them, with their games"),
            "release": _("Release them as ordinary accounts, without their real names"),
        },
        error_messages={"required": _("Choose what becomes of the pupils’ accounts.")},
    )
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))


@require_safe
@for_owners
def download_group(request: HttpRequest, group: Group) -> HttpResponse:
    limits.GROUP_EXPORTS.spend(request.user.pk, guests.address_of(request))
    return _download(group, group.memberships.select_related("user").order_by("pk"))


@require_safe
@for_owners
def download_pupil(request: HttpRequest, group: Group, number: int) -> HttpResponse:
    limits.PUPIL_EXPORTS.spend(request.user.pk, guests.address_of(request))
    return _download(group, [get_object_or_404(pupils.of(group), pk=number)])


def _download(group: Group, members: Iterable[Membership]) -> HttpResponse:
    data = {
        "exported_at": timezone.now(),
        "group": group.name,
        "members": [
            {
                "name": each.user.display_name,
                "real_name": each.real_name,
                "is_owner": each.is_owner,
                "joined_at": each.joined_at,
                # Other members' data is theirs to download.
                "data": msgspec.Raw(export.as_json(each.user)) if each.user.is_pupil else None,
            }
            for each in members
        ],
    }
    headers = {"Content-Disposition": f'attachment; filename="group-{group.code}.json"'}
    return HttpResponse(msgspec.json.encode(data), "application/json", headers=headers)


@once_per_press
@require_POST
@for_owners
def delete_pupil(request: HttpRequest, group: Group, number: int) -> HttpResponse:
    delete_user(get_object_or_404(pupils.of(group), pk=number).user)
    messages.success(request, _("The pupil’s account has been deleted."))
    return redirect("group-members", group.code)


@once_per_press
@require_http_methods(["GET", "HEAD", "POST"])
@for_owners
def delete(request: HttpRequest, group: Group) -> HttpResponse:
    form, count = GroupDeletionForm(posted(request)), pupils.of(group).count()
    form.fields["pupils"].required = bool(count)
    if not form.is_valid():
        return render_page(request, group, "delete", form=form, pupils=count)
    delete_group(group, release=form.cleaned_data["pupils"] == "release")
    messages.success(request, _("The group has been deleted."))
    return redirect("groups")
