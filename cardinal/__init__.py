"""Wiring: settings, URLs, the ASGI and Celery apps, and the `cardinal` command."""

__version__ = "0.1.0"
