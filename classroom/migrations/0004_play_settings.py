from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0003_deleting_in_steps"),
    ]

    operations = [
        migrations.AddField(
            model_name="schoolclass",
            name="free_play",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="sounds_in_lessons",
            field=models.BooleanField(default=False),
        ),
    ]
