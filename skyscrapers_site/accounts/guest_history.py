"""Whether a guest's history joins the account that signs in on the same browser.

On a shared computer the guest may be someone else. The player can say so as they sign in, and is
asked afterwards if the history would cost the account a rank. Until they answer, nothing moves.
"""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from play import rooms
from skyscrapers_site.accounts import merging
from skyscrapers_site.accounts.models import User

CHOICE = "guest_history"  # a form's field and a session's key, which hold "bring" or "leave"
UNDECIDED = "undecided_guest"  # a session's key, which holds a guest's id


def note_choice(request: HttpRequest) -> None:
    """Keep the choice in the session, since a sign-in through a provider takes several requests."""
    if CHOICE in request.POST:
        request.session[CHOICE] = request.POST[CHOICE]


def settle(request: HttpRequest, guest: User, account: User) -> bool:
    """Merge the guest or leave them behind. False if the player must be asked first."""
    leave = request.session.get(CHOICE) == "leave"
    if leave or merging.ranks_at_stake(guest, account).exists():
        rooms.evict(guest.pk)
        return leave
    merging.merge(guest, account)
    return True


def undecided_guest(request: HttpRequest) -> User | None:
    guest_id = request.session.get(UNDECIDED)
    return User.objects.filter(pk=guest_id, is_active=True).first() if guest_id else None


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def ask(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    onward = request.GET.get("next", "")
    if not (onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)):
        onward = "account"
    guest = undecided_guest(request)
    if guest is None:
        return redirect(onward)
    seats = merging.ranks_at_stake(guest, request.user)
    at_stake = ",".join(str(seat.pk) for seat in seats)
    choice = request.POST.get(CHOICE)
    if choice == "leave":
        message = _("The games of %(name)s were left behind.")
    elif choice == "bring" and request.POST.get("at_stake") == at_stake:
        merging.merge(guest, request.user)
        message = _("The games of %(name)s have joined your account.")
    else:
        if choice:  # the page was opened before the player's latest games
            messages.warning(request, _("This list has changed. Read it and choose again."))
        context = {"guest": guest, "seats": seats, "at_stake": at_stake}
        return render(request, "accounts/guest_history.html", context)
    del request.session[UNDECIDED]
    messages.success(request, message % {"name": guest.nickname})
    return redirect(onward)
