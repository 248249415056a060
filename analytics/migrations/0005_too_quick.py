from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("analytics", "0004_set_aside"),
    ]

    operations = [
        migrations.AlterField(
            model_name="mark",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("right", "Right"),
                    ("wrong", "Wrong"),
                    ("missed", "Missed a play"),
                    ("slip", "Rule slip"),
                    ("retry", "Retry"),
                    ("assisted", "With help"),
                    ("shows_nothing", "Shows nothing new"),
                    ("too_quick", "Too quick to count"),
                    ("set_aside", "Could not be counted"),
                ],
                max_length=15,
            ),
        ),
    ]
