from django import template

from games.tables_check.rules import paper
from games.tables_check.scores import results_of

register = template.Library()
register.simple_tag(results_of, name="check_results")


@register.simple_tag
def check_seconds() -> dict[str, int]:
    return {"to_answer": paper.SECONDS_TO_ANSWER, "between": paper.SECONDS_BETWEEN}
