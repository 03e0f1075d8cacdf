import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=60, verbose_name="title")),
                (
                    "slug",
                    models.SlugField(
                        help_text="The page is at /about/ and then this word.",
                        unique=True,
                        verbose_name="address",
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        help_text="Markdown: “## Heading”, “- item”, “**bold**”, “[words](address)” and tables. HTML is shown as text.",
                        max_length=100000,
                        verbose_name="text",
                    ),
                ),
                (
                    "published",
                    models.BooleanField(
                        default=False,
                        help_text="Until then, only you can see it.",
                        verbose_name="published",
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="The lowest comes first in the footer.",
                        verbose_name="position",
                    ),
                ),
            ],
            options={
                "verbose_name": "page",
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        default="Skyscrapers",
                        help_text="On every page, in mail, on PDFs, and under the installed app’s icon.",
                        max_length=40,
                        verbose_name="name",
                    ),
                ),
                ("logo", models.BinaryField(default=b"")),
                (
                    "accent",
                    models.CharField(
                        default="#5a3fd6",
                        help_text="Each theme makes it darker or lighter, as far as text needs to be readable.",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^#[0-9a-fA-F]{6}\\Z", "Give a colour such as #0a7d55."
                            )
                        ],
                        verbose_name="accent colour",
                    ),
                ),
                (
                    "notice",
                    models.CharField(
                        blank=True,
                        help_text="Shown on every page until you clear it. An address in it becomes a link.",
                        max_length=300,
                        verbose_name="notice",
                    ),
                ),
                (
                    "sign_up",
                    models.CharField(
                        choices=[
                            ("open", "Open to everyone"),
                            ("provider", "Only through the OpenID Connect provider"),
                            ("closed", "Closed"),
                        ],
                        default="open",
                        help_text="Whichever you choose, guests can play, accounts can sign in, teachers can make accounts for their pupils, and you can add one under Users.",
                        max_length=8,
                        verbose_name="sign-up",
                    ),
                ),
                (
                    "searchable",
                    models.BooleanField(
                        default=True,
                        help_text="Rooms, groups, profiles and leaderboards are never listed.",
                        verbose_name="let search engines list the public pages",
                    ),
                ),
                ("changed_at", models.DateTimeField(auto_now=True)),
            ],
            options={
                "verbose_name": "site",
                "verbose_name_plural": "settings",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site")
                ],
            },
        ),
    ]
