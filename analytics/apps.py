from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.catch_up import changes
        from analytics.exports import files

        changes.listen()
        files.listen()
