"""The operator's pages, colour and logo."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from play.web import branding
from skyscrapers_site.branding import loading, logos
from skyscrapers_site.branding.models import Page

# HTML stays text, and so does a picture, which the security policy would not load. A line's end is
# kept, as in a postal address.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Page, slug=slug)
    if not (found.published or request.user.has_perm("branding.change_page")):
        raise Http404
    return render(request, "branding/page.html", {"page": found, "text": _as_html(found.text)})


def _as_html(text: str) -> SafeString:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment, which the policy forbids
        if token.tag == "h1":  # that is the page's title
            token.tag = "h2"
    return SafeString(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


@require_safe
def styles(request: HttpRequest, look: str) -> HttpResponse:
    site, headers = _asked_for(look)
    return HttpResponse(site.styles, "text/css", headers=headers)


@require_safe
def icon(request: HttpRequest, look: str, name: str) -> HttpResponse:
    site, headers = _asked_for(look)
    if not site.logo or name not in logos.ICONS:
        raise Http404
    return HttpResponse(logos.icon(site.logo, name), "image/png", headers=headers)


def _asked_for(look: str) -> tuple[branding.Branding, dict[str, str]]:
    """The page that asks may be old, or come from a process that saw a change before this one."""
    if look != branding.current().look:
        loading.refresh()
    site = branding.current()
    keep = "public, max-age=31536000, immutable" if look == site.look else "no-store"
    return site, {"Cache-Control": keep}
