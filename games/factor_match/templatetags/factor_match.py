from django import template
from django.utils.translation import gettext_lazy as _

register = template.Library()

ACTION_NAMES = {"change": _("Change"), "reverse": _("Reverse"), "skip": _("Skip")}


@register.filter
def card_name(card: str | int) -> str:
    return str(ACTION_NAMES.get(str(card), card))
