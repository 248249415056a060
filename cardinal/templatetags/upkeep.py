from django import template

from cardinal.upkeep.findings import Finding, findings
from classroom.models import School

register = template.Library()


@register.inclusion_tag("cardinal/upkeep.html")
def upkeep() -> dict[str, list[Finding]]:
    return {"findings": findings(School.load())}
