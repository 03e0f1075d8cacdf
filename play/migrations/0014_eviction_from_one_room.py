from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0013_technique_tallies"),
    ]

    operations = [
        migrations.AddField(
            model_name="eviction",
            name="room_id",
            field=models.BigIntegerField(null=True),
        ),
    ]
