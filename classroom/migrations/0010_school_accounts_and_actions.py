import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0009_more_aids"),
    ]

    operations = [
        migrations.CreateModel(
            name="Provider",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("issuer", models.CharField(max_length=300, verbose_name="issuer address")),
                ("client_id", models.CharField(max_length=300, verbose_name="client id")),
                ("client_secret", models.CharField(max_length=500, verbose_name="client secret")),
                (
                    "domain",
                    models.CharField(
                        blank=True, max_length=253, verbose_name="domain or tenant id"
                    ),
                ),
                (
                    "for_children",
                    models.BooleanField(default=False, verbose_name="children can use it too"),
                ),
                ("endpoints", models.JSONField(default=dict)),
                ("problem", models.CharField(blank=True, max_length=300)),
            ],
        ),
        migrations.AddField(
            model_name="school",
            name="backup_folder",
            field=models.CharField(blank=True, max_length=500),
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("exported", "Exported data"),
                            ("saw_secrets", "Was shown secrets or cards"),
                            ("erased", "Erased a student"),
                            ("merged", "Merged two records"),
                            ("deleted_class", "Deleted a class or set"),
                            ("made_admin", "Made an admin"),
                            ("unmade_admin", "Took away the role of admin"),
                            ("made_lead", "Made a school lead"),
                            ("unmade_lead", "Took away the role of school lead"),
                            ("added_teacher", "Added a teacher to a class"),
                            ("took_off_teacher", "Took a teacher off a class"),
                            ("removed_teacher", "Removed a teacher’s account"),
                            ("reset_password", "Made a link to reset a password"),
                            ("changed_sign_in", "Changed the school’s sign-in"),
                            ("linked_account", "Linked their school account"),
                            ("changed_backups", "Changed the backup folder"),
                        ],
                        max_length=20,
                    ),
                ),
                ("by", models.CharField(max_length=300)),
                ("colleague", models.CharField(blank=True, max_length=300)),
                ("about_a_student", models.BooleanField(default=False)),
                (
                    "school_class",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="classroom.schoolclass",
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="classroom.student",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LinkedAccount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64, unique=True)),
                (
                    "student",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="classroom.student",
                    ),
                ),
                (
                    "teacher",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
