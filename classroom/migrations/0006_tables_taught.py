from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0005_sets_and_years"),
    ]

    operations = [
        migrations.AddField(
            model_name="schoolclass",
            name="tables_taught",
            field=models.JSONField(default=list),
        ),
    ]
