from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0008_shared_devices"),
    ]

    operations = [
        migrations.AddField(
            model_name="student",
            name="tint",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "None"),
                    ("cream", "Cream"),
                    ("blue", "Blue"),
                    ("green", "Green"),
                    ("pink", "Pink"),
                ],
                max_length=10,
                verbose_name="tinted background",
            ),
        ),
        migrations.AddField(
            model_name="student",
            name="wider_spacing",
            field=models.BooleanField(default=False, verbose_name="wider spacing"),
        ),
    ]
