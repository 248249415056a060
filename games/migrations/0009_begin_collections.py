from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Max


def begin_from_now(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """Counting a year of past play would give a child every prize at once."""
    claim, collection = apps.get_model("games", "Claim"), apps.get_model("games", "Collection")
    claims = claim._base_manager.using(editor.connection.alias)
    last_claims = claims.order_by().values_list("student").annotate(Max("pk"))
    collection.objects.using(editor.connection.alias).bulk_create(
        collection(student_id=student_id, counted_to=last) for student_id, last in last_claims
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0008_collections")]

    operations = [migrations.RunPython(begin_from_now, migrations.RunPython.noop)]
