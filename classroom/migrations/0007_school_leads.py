from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0006_tables_taught"),
    ]

    operations = [
        migrations.AddField(
            model_name="teacher",
            name="is_school_lead",
            field=models.BooleanField(default=False),
        ),
    ]
