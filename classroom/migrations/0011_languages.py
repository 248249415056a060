from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0010_school_accounts_and_actions"),
    ]

    operations = [
        migrations.AddField(
            model_name="student",
            name="language",
            field=models.CharField(blank=True, max_length=10, verbose_name="language"),
        ),
        migrations.AddField(
            model_name="student",
            name="parents_language",
            field=models.CharField(blank=True, max_length=10, verbose_name="parents’ language"),
        ),
    ]
