import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0004_play_settings"),
        ("games", "0007_deleting_in_steps"),
    ]

    operations = [
        migrations.CreateModel(
            name="Collection",
            fields=[
                (
                    "student",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="classroom.student",
                    ),
                ),
                ("counted_to", models.PositiveBigIntegerField(default=0)),
                ("earned", models.JSONField(default=dict)),
                ("bots_beaten", models.JSONField(default=dict)),
                ("prizes", models.JSONField(default=list)),
                ("badge", models.CharField(blank=True, max_length=30)),
                ("back", models.CharField(blank=True, max_length=30)),
                ("felt", models.CharField(blank=True, max_length=30)),
                ("muted", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="assignment",
            name="free_play",
            field=models.BooleanField(default=False),
        ),
    ]
