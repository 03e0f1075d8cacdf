"""Fill the new columns of the rows that exist. The worker regrades them afterwards."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery

from puzzles.models.puzzle import derived_fields

ROWS_AT_ONCE = 2000
UPDATE = 'UPDATE puzzles_puzzle SET answer_key = %s, "symmetric" = %s WHERE id = %s'


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    puzzles = apps.get_model("puzzles", "Puzzle").objects
    level = puzzles.filter(pk=OuterRef("puzzle")).values("level")
    apps.get_model("puzzles", "Vote").objects.update(level=Subquery(level))

    rows, last = puzzles.order_by("pk").values_list("pk", "clues", "solution"), 0
    with schema_editor.connection.cursor() as cursor:
        while batch := list(rows.filter(pk__gt=last)[:ROWS_AT_ONCE]):
            found = [(derived_fields(clues, solution), pk) for pk, clues, solution in batch]
            cursor.executemany(UPDATE, [(f["answer_key"], f["symmetric"], pk) for f, pk in found])
            last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0002_answers_and_regrading")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
