"""One way to teach each topic, for a teacher who is planning tomorrow's small group."""

from django.utils.translation import gettext_lazy as _

from analytics.learning import topics
from analytics.learning.topics import Topic
from analytics.reports.wording import Text

_STRATEGIES: dict[Topic, Text] = {
    "table:2": _("Link it to doubling: 2 × 8 is 8 + 8."),
    "table:3": _("Double, then add one more: 3 × 8 is 16 + 8."),
    "table:4": _("Double twice: 4 × 7 is 14, then 28."),
    "table:5": _("Halve the 10s: 5 × 8 is half of 80."),
    "table:6": _("Five lots and one more: 6 × 8 is 40 + 8."),
    "table:7": _("Five lots and two lots: 7 × 8 is 40 + 16."),
    "table:8": _("Double the 4s: 8 × 7 is twice 28."),
    "table:9": _("Ten lots less one: 9 × 7 is 70 − 7."),
    "table:10": _("Use place value: 10 × 7 is seven tens."),
    "table:11": _("Ten lots and one more: 11 × 12 is 120 + 12."),
    "table:12": _("Ten lots and two lots: 12 × 7 is 70 + 14."),
    "family:1": _("Read a fraction as a division: 12/4 is 12 ÷ 4."),
    topics.PATTERNS: _("Mark each run on a number line, and name the jumps."),
    topics.ADDING: _("Rename both over one denominator, on bars, before adding."),
}
_FOR_A_FAMILY = _("Shade a bar, then cut every part in 2, 3 or 4 and rename it.")


def strategy_for(topic: Topic) -> Text:
    return _STRATEGIES.get(topic, _FOR_A_FAMILY)
