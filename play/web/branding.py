"""The site's name and look, as this process last read them. Asking costs no query.

`skyscrapers_site.branding` holds the rows, and installs a new value here when they change.
"""

from dataclasses import dataclass
from typing import NamedTuple

from django.templatetags.static import static
from django.urls import reverse

NAME = "Skyscrapers"
ACCENT = "#5a3fd6"


class PageLink(NamedTuple):
    slug: str
    title: str


@dataclass(frozen=True)
class Branding:
    name: str = NAME
    accent: str = ACCENT
    notice: str = ""
    pages: tuple[PageLink, ...] = ()
    sign_up_open: bool = True
    provider_sign_up_open: bool = True  # true whenever there is any way to sign up
    searchable: bool = True
    logo: bytes = b""  # a square PNG, if the site has its own
    styles: str = ""  # what the accent changes in tokens.css
    look: str = ""  # a digest of those two, for their addresses
    changed_at: str = ""

    @property
    def stylesheet(self) -> str:
        return reverse("site-styles", args=[self.look]) if self.styles else ""

    @property
    def small_logo(self) -> str:
        return self.icon("small-64") if self.logo else static("site/logo.svg")

    @property
    def touch_icon(self) -> str:
        return self.icon("full-180")

    def icon(self, name: str) -> str:
        """The path of an icon, named by its shape and size."""
        if self.logo:
            return reverse("site-icon", args=[self.look, name])
        return static(f"site/icons/{name}.png")


_current = Branding()


def current() -> Branding:
    return _current


def install(branding: Branding) -> None:
    global _current
    _current = branding
