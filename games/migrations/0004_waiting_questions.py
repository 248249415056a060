from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0002_enrolments"),
        ("games", "0003_enrol_students"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="move",
            name="one_move_a_sequence",
        ),
        # Assignments that are already stored stay as they were.
        migrations.AddField(
            model_name="assignment",
            name="waiting_questions",
            field=models.CharField(
                choices=[("off", "Off"), ("some", "Some"), ("plenty", "Plenty")],
                default="off",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="waiting_questions",
            field=models.CharField(
                choices=[("off", "Off"), ("some", "Some"), ("plenty", "Plenty")],
                default="some",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="move",
            name="waiting",
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(
                condition=models.Q(("waiting", False)),
                fields=("game", "sequence"),
                name="one_move_a_sequence",
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(
                condition=models.Q(("waiting", True)),
                fields=("game", "seat", "prompt"),
                name="one_answer_a_question",
            ),
        ),
    ]
