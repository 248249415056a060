from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0007_school_leads"),
        ("classroom", "0007_shared_devices"),
    ]
