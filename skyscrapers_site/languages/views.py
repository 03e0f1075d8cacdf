from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe


@require_safe
def switch(request: HttpRequest, code: str) -> HttpResponse:
    """Remember a language, and go back. Django's own view takes a form, which would need a token,
    and so a cookie, on every page."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    back = request.headers.get("Referer", "")
    hosts = {
        request.get_host(),
        *(url.partition("://")[2] for url in settings.CSRF_TRUSTED_ORIGINS),
    }
    response = HttpResponseRedirect(
        back if url_has_allowed_host_and_scheme(back, hosts) else reverse("lobby")
    )
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        code,
        max_age=settings.SESSION_COOKIE_AGE,
        path=settings.LANGUAGE_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
