import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("analytics", "0005_too_quick"),
        ("classroom", "0007_school_leads"),
    ]

    operations = [
        migrations.AddField(
            model_name="record",
            name="levels",
            field=models.BinaryField(null=True),
        ),
        migrations.AddField(
            model_name="record",
            name="levels_on",
            field=models.DateField(null=True),
        ),
        migrations.CreateModel(
            name="PastLevels",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateField()),
                ("until", models.DateField()),
                ("levels", models.BinaryField()),
                (
                    "student",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="past_levels",
                        to="classroom.student",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("student", "until", "since"), name="one_row_a_day"
                    )
                ],
            },
        ),
    ]
