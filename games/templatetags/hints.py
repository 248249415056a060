from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.engine.parts import part
from games.engine.support import Support

register = template.Library()


@register.simple_tag
def hint_button(
    support: Support | None, has_hint: bool, is_last: bool, assisted: bool
) -> SafeString:
    """For a child whose turn it is. A guide has help of its own, and so no `support`."""
    if not support:
        return SafeString()
    return part(
        "games/play/hint_button.html",
        get_language(),
        has_hint=bool(has_hint),
        is_last=is_last,
        offers=support.seems_stuck and not has_hint,
        has_goal=bool(assisted) and support.has_goal,
    )
