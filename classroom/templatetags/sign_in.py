from django import template

from classroom.signing_in import codes

register = template.Library()
register.filter("pictures", codes.pictures_in)


@register.filter
def as_typed_by_children(address: str) -> str:
    """An address with nothing that a browser would add by itself."""
    return address.removeprefix("http://").removeprefix("https://")
