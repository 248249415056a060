from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.exports import files
        from analytics.totals import changes

        changes.listen()
        files.listen()
