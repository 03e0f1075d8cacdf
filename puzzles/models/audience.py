"""Whom a collection, or a whole variant and size, is open to. `library.access` applies it."""

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from puzzles.engine.ruleset import InvalidPuzzleError, Variant
from puzzles.models import labels


class Audience(models.TextChoices):
    EVERYONE = "everyone", _("Everyone")
    ACCOUNTS = "accounts", _("Players with an account")
    GROUP = "group", _("Members of a group")


class OpenTo(models.Model):
    audience = models.CharField(
        _("open to"), max_length=8, choices=Audience, default=Audience.EVERYONE
    )
    group = models.ForeignKey(
        "auth.Group", models.PROTECT, verbose_name=_("group"), null=True, blank=True
    )

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=models.Q(audience="group", group__isnull=False)
                | (~models.Q(audience="group") & models.Q(group__isnull=True)),
                name="%(class)s_names_its_group",
                violation_error_message=_(
                    "Choose a group if, and only if, this is open to members of a group."
                ),
            )
        ]


class AccessRule(OpenTo):
    """A variant and size with no rule is open to everyone."""

    variant = models.CharField(_("variant"), max_length=12, choices=labels.VARIANTS)
    size = models.PositiveSmallIntegerField(_("size"), choices=labels.SIZE_NAMES)

    class Meta(OpenTo.Meta):
        verbose_name = _("access rule")
        verbose_name_plural = _("access rules")
        ordering = ["variant", "size"]
        constraints = [
            *OpenTo.Meta.constraints,
            models.UniqueConstraint(fields=["variant", "size"], name="one_rule_a_shape"),
        ]

    def __str__(self) -> str:
        return labels.shape(self.variant, self.size)

    def clean(self) -> None:
        if self.size and self.variant in list(Variant) and self.variant != Variant.OTHER:
            try:
                Variant(self.variant).rules(self.size)
            except InvalidPuzzleError:
                raise ValidationError(labels.sizes_of(Variant(self.variant))) from None
