"""A player's own pages, and the few of allauth's that need more than a template."""

import logging
from typing import Any

from allauth.account import views as allauth
from allauth.socialaccount import views as social
from allauth.socialaccount.providers.openid_connect import views as oidc
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.forms import Form, model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from play import rooms
from play.web import guests
from skyscrapers_site.accounts import export, forms, guest_history, limits, names
from skyscrapers_site.accounts.deletion import delete_user, groups_lost_with
from skyscrapers_site.accounts.models import User

logger = logging.getLogger(__name__)
page_or_form = require_http_methods(["GET", "HEAD", "POST"])


def _user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


@page_or_form
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form_class = forms.NicknameForm if user.is_guest else forms.PrivacyForm
    form = form_class(_posted(request), initial=model_to_dict(user, form_class.base_fields))
    if form.is_valid() and not user.is_pupil:
        User.objects.filter(pk=user.pk).update(**form.cleaned_data)
        if user.is_guest:
            rooms.refresh_name(user.pk)
        messages.success(request, _("Saved."))
        return redirect("account")
    context = {"form": form, "undecided_guest": guest_history.undecided_guest(request)}
    return render(request, "accounts/account.html", context)


@require_safe
@login_required
def download(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    limits.DOWNLOADS.spend(user.pk, guests.address_of(request))
    headers = {"Content-Disposition": 'attachment; filename="skyscrapers-data.json"'}
    return HttpResponse(export.as_json(user), "application/json", headers=headers)


@page_or_form
@login_required
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = forms.DeletionForm(user, _posted(request))
    # Deleting staff would delete their entries in the admin's log, or the last administrator.
    if user.has_rights or not form.is_valid():
        context = {"form": form, "lost_groups": groups_lost_with(user)}
        return render(request, "accounts/delete.html", context)
    delete_user(user)
    logout(request)
    messages.success(request, _("Your data has been deleted."))
    return redirect("lobby")


def email(request: HttpRequest) -> Any:
    if not settings.SENDS_MAIL:
        raise Http404
    return allauth.email(request)


def reset_password(request: HttpRequest) -> Any:
    if not settings.SENDS_MAIL:
        return render(request, "accounts/reset_without_mail.html")
    return allauth.password_reset(request)


def provider_login(request: HttpRequest, provider_id: str) -> Any:
    try:
        return oidc.login(request, provider_id)
    except (OSError, KeyError) as error:  # no answer, or not a discovery document
        logger.error("OpenID Connect failed. Check SKYSCRAPERS_OIDC_ISSUER: %r", error)
        return render(request, "socialaccount/authentication_error.html", status=502)


class _ReportsTakenName:
    """If two people sign up with one name at once, tell the one whom the database refuses."""

    def form_valid(self, form: Form) -> Any:
        view: Any = super()
        try:
            return view.form_valid(form)
        except IntegrityError:
            if not User.objects.named(form.cleaned_data["username"]).exists():
                raise
            form.add_error("username", names.TAKEN)
            return view.form_invalid(form)


class Signup(_ReportsTakenName, allauth.SignupView):  # type: ignore[misc]
    pass


class ProviderSignup(_ReportsTakenName, social.SignupView):  # type: ignore[misc]
    pass
