"""Printing login cards, and signing in with one."""

import hashlib
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from play.groups import limits, login_codes, pupils
from play.groups.access import for_owners, render_page
from play.groups.forms import LoginCodeForm
from play.groups.login_codes import card_key, with_card_key
from play.models import Group, LoginCode, Membership
from play.web import guests
from play.web.repeats import once_per_press
from puzzles.web import posted, public_url

LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True, slots=True)
class Card:
    membership: Membership
    code: str
    link: str

    @property
    def qr_code(self) -> str:
        """An address that holds the image itself, so that no request carries the code."""
        image = segno.make_qr(self.link, error="m", mask=2)  # choosing a mask is most of the cost
        return image.svg_data_uri(border=2, light="#fff", omitsize=True)


@with_card_key
@require_safe
@for_owners
def cards(request: HttpRequest, group: Group, number: int | None = None) -> HttpResponse:
    shown = list(pupils.of(group) if number is None else pupils.of(group).filter(pk=number))
    stored = LoginCode.objects.filter(user__in=[each.user_id for each in shown])
    codes = login_codes.printable(stored.select_related("user"), card_key(request))
    page = public_url(request, reverse("card-login"))
    # A browser keeps the part after # to itself, so the code is in no log and no Referer header.
    made = [
        Card(each, code, f"{page}#{code}") for each in shown if (code := codes.get(each.user_id))
    ]
    address = urlsplit(page)
    return render_page(
        request,
        group,
        "cards",
        cards=made,
        hidden=len(shown) - len(made),
        offers_all=bool(shown) and number is None,
        address=address.netloc + address.path.removesuffix("/"),
        only_local=address.hostname in LOOPBACK,
    )


@with_card_key
@once_per_press
@require_POST
@for_owners
def replace(request: HttpRequest, group: Group, number: int | None = None) -> HttpResponse:
    limits.NEW_CARDS.spend(request.user.pk, guests.address_of(request))
    if number is not None:
        get_object_or_404(pupils.of(group), pk=number)
        pupils.replace_cards(group, pupils.of(group).filter(pk=number), card_key(request))
        messages.success(request, _("Here is the new card. The old one no longer works."))
        return redirect("group-card", group.code, number)
    pupils.replace_cards(group, pupils.of(group), card_key(request))
    messages.success(request, _("Here are the new cards. The old ones no longer work."))
    return redirect("group-cards", group.code)


@once_per_press
@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    form = LoginCodeForm(posted(request))
    if form.is_valid():
        browser = hashlib.sha256(request.META.get("CSRF_COOKIE", "").encode()).hexdigest()[:16]
        address = guests.address_of(request)
        limits.WRONG_LOGIN_CODES.check(browser, address)
        if holder := login_codes.holder_of(form.cleaned_data["code"]):
            # A school's computer is shared, so what a guest played on it never joins the account.
            if request.user.is_authenticated and request.user != holder:
                logout(request)
            login(request, holder, settings.AUTHENTICATION_BACKENDS[0])
            request.session.set_expiry(None if form.cleaned_data["remember"] else 0)
            messages.success(request, _("You are {name}.").format(name=holder.display_name))
            if not holder.is_pupil:
                return redirect("account")  # which asks a released pupil for a password
            return redirect(Group.objects.of(holder).get())
        limits.WRONG_LOGIN_CODES.spend(browser, address)
        form.add_error("code", _("That code does not work. Check it, or ask for a new card."))
    return render(request, "groups/sign_in.html", {"form": form})
