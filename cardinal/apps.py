from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate, pre_migrate

from cardinal.backups import last_ids


class CardinalConfig(AppConfig):
    name = "cardinal"

    def ready(self) -> None:
        # Django sends these once for each app that has models, and once is enough.
        sender = apps.get_app_config("classroom")
        pre_migrate.connect(last_ids.set_aside, sender)
        post_migrate.connect(last_ids.put_back, sender)
