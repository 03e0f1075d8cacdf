from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from play.rooms.group_rooms import is_pupil
from play.web.refusals import refuse
from play.web.repeats import View


def not_for_pupils(view: View) -> View:
    """Whoever finds a card must not be able to add another way in, or delete the account."""

    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if is_pupil(request.user):
            return refuse(request, _("Your teacher looks after this account."), 403)
        return view(request, *args, **kwargs)

    return answer
