from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """`<id:name>` in a route. A longer number would overflow the database."""

    regex = "[0-9]{1,18}"


class ClassroomConfig(AppConfig):
    name = "classroom"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
