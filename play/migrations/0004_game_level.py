from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """No puzzle has been regraded yet, so each still has the level at which it was played."""
    puzzle = apps.get_model("puzzles", "Puzzle").objects.filter(pk=models.OuterRef("puzzle"))
    apps.get_model("play", "Game").objects.update(level=models.Subquery(puzzle.values("level")))


class Migration(migrations.Migration):
    dependencies = [("play", "0003_rate_count")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="level",
            field=models.CharField(
                blank=True,
                choices=[
                    ("easy", "Easy"),
                    ("medium", "Medium"),
                    ("hard", "Hard"),
                    ("expert", "Expert"),
                ],
                max_length=8,
            ),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
