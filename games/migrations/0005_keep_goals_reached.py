from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.utils import timezone


def keep_goals_reached(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    with_goals = apps.get_model("games", "Assignment").objects.filter(goal__isnull=False)
    with_goals.using(editor.connection.alias).update(quick_answers_counted_until=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_waiting_questions"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="quick_answers_counted_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.RunPython(keep_goals_reached, migrations.RunPython.noop),
    ]
