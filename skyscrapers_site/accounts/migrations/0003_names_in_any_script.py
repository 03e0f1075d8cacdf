from typing import Any

from django.db import migrations, models
from django.db.models.functions import Lower

import skyscrapers_site.accounts.models
import skyscrapers_site.accounts.names


def fill(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    users.update(folded_name=Lower("username"))  # every name so far is ASCII
    for user in users.filter(is_guest=False).only("username", "is_guest"):
        user.save(update_fields=["skeleton"])


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_pupils"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="user",
            name="username_in_any_case",
        ),
        migrations.AddField(
            model_name="user",
            name="folded_name",
            field=skyscrapers_site.accounts.models.FoldedNameField(default="", editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="skeleton",
            field=skyscrapers_site.accounts.models.SkeletonField(
                db_index=True, default="", editable=False
            ),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="user",
            name="folded_name",
            field=skyscrapers_site.accounts.models.FoldedNameField(
                default="", editable=False, unique=True
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "That name is taken. Capitals make no difference."},
                help_text="2 to 24 letters of any script, digits, dots, hyphens or underscores.",
                max_length=150,
                unique=True,
                validators=[skyscrapers_site.accounts.names.validate_name],
                verbose_name="name",
            ),
        ),
    ]
