"""The languages of children's and parents' pages. Teachers' pages are in English."""

from django.conf import settings
from django.utils import translation

# Each under its own name, as a child looks for it.
OTHERS = {"es": "Español", "fr": "Français", "pl": "Polski", "ar": "العربية"}


def in_language(code: str) -> translation.override:
    """For a `with`. The empty code is English."""
    return translation.override(code or settings.LANGUAGE_CODE)


def answer_in(code: str) -> None:
    """For the rest of this request: `school_middleware` puts English back."""
    translation.activate(code or settings.LANGUAGE_CODE)
