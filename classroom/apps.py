from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """`<id:name>` in a route. A longer number would overflow the database."""

    regex = "[0-9]{1,18}"


register_converter(IdConverter, "id")


class ClassroomConfig(AppConfig):
    name = "classroom"
