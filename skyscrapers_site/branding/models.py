from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from play.web import branding


class SiteSettings(models.Model):
    """There is one row, or none until an administrator first saves it."""

    class SignUp(models.TextChoices):
        OPEN = "open", _("Open to everyone")
        PROVIDER = "provider", _("Only through the OpenID Connect provider")
        CLOSED = "closed", _("Closed")

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(
        _("name"),
        max_length=40,
        default=branding.NAME,
        help_text=_("On every page, in mail, on PDFs, and under the installed app’s icon."),
    )
    logo = models.BinaryField(default=b"")
    accent = models.CharField(
        _("accent colour"),
        max_length=7,
        default=branding.ACCENT,
        validators=[RegexValidator(r"^#[0-9a-fA-F]{6}\Z", _("Give a colour such as #0a7d55."))],
        help_text=_("Each theme makes it darker or lighter, as far as text needs to be readable."),
    )
    notice = models.CharField(
        _("notice"),
        max_length=300,
        blank=True,
        help_text=_("Shown on every page until you clear it. An address in it becomes a link."),
    )
    sign_up = models.CharField(
        _("sign-up"),
        max_length=8,
        choices=SignUp,
        default=SignUp.OPEN,
        help_text=_(
            "Whichever you choose, guests can play, accounts can sign in, teachers can make "
            "accounts for their pupils, and you can add one under Users."
        ),
    )
    searchable = models.BooleanField(
        _("let search engines list the public pages"),
        default=True,
        help_text=_("Rooms, groups, profiles and leaderboards are never listed."),
    )
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name, verbose_name_plural = _("site"), _("settings")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return self.name


class Page(models.Model):
    """An imprint, a privacy statement or the like, linked from the footer."""

    title = models.CharField(_("title"), max_length=60)
    slug = models.SlugField(
        _("address"), unique=True, help_text=_("The page is at /about/ and then this word.")
    )
    text = models.TextField(
        _("text"),
        max_length=100_000,
        help_text=_(
            "Markdown: “## Heading”, “- item”, “**bold**”, “[words](address)” and tables. "
            "HTML is shown as text."
        ),
    )
    published = models.BooleanField(
        _("published"), default=False, help_text=_("Until then, only you can see it.")
    )
    position = models.PositiveSmallIntegerField(
        _("position"), default=0, help_text=_("The lowest comes first in the footer.")
    )

    class Meta:
        verbose_name = _("page")
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("site-page", args=[self.slug])
