import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Cast, Coalesce, Concat, TruncDate


def name_contexts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Every attempt so far was at a daily. A game that did not count gets the latest daily of its
    puzzle that had begun when it started."""
    database = schema_editor.connection.alias
    attempts = apps.get_model("play", "Attempt").objects.using(database)
    games = apps.get_model("play", "Game").objects.using(database)
    dailies = apps.get_model("puzzles", "Daily").objects.using(database)

    def key(column: str) -> Concat:
        return Concat(Value("daily:"), Cast(column, models.CharField()))

    attempts.update(context=key("daily"))
    its_attempt = attempts.filter(game=OuterRef("pk")).values("context")
    begun = dailies.filter(puzzle=OuterRef("puzzle"), day__lte=OuterRef("day")).order_by("-day")
    latest = begun.annotate(key=key("pk")).values("key")[:1]
    games.filter(daily=True).alias(day=TruncDate("starts_at")).update(
        context=Coalesce(Subquery(its_attempt), Subquery(latest), Value(""))
    )


class Migration(migrations.Migration):
    dependencies = [("play", "0008_groups"), ("puzzles", "0005_starter_path")]

    operations = [
        migrations.RemoveConstraint("dailyattempt", "one_first_attempt"),
        migrations.RenameModel("DailyAttempt", "Attempt"),
        migrations.AlterField(
            "attempt",
            "daily",
            models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="attempts",
                to="puzzles.daily",
            ),
        ),
        migrations.AlterField(
            "attempt",
            "game",
            models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="attempt", to="play.game"
            ),
        ),
        migrations.AddField(
            "attempt",
            "context",
            models.CharField(db_index=True, default="", max_length=32),
            preserve_default=False,
        ),
        migrations.AddField("game", "context", models.CharField(blank=True, max_length=32)),
        migrations.RunPython(name_contexts, migrations.RunPython.noop),
        migrations.AddConstraint(
            "attempt", models.UniqueConstraint(fields=("user", "context"), name="one_attempt")
        ),
    ]
