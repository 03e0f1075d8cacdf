from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0002_interrupted_races")]

    operations = [
        # The table keeps its name, so that an older process still works during a rolling upgrade.
        migrations.AlterModelTable("Tally", "play_tally"),
        migrations.RenameModel("Tally", "RateCount"),
    ]
