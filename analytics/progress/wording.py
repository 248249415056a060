"""What the page and its workbook both say."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from analytics.progress.changes import TopicChange

HOW_COMPARED = _(
    "Levels are as they stood at the end of each day. A student is compared on a topic only if "
    "they had a level on both days, and gave at least three answers between. They have moved only "
    "if the level changed by more than the doubt in either estimate."
)
CAUTION = _(
    "A level also changes as Cardinal finds out more about a student. Those chosen for a low "
    "result tend to do better next time even if nothing has changed (regression to the mean), and "
    "there is no group to compare with. So a rise does not show what caused it, and says nothing "
    "of who taught well."
)


def verdict(change: TopicChange) -> str:
    if not change.compared:
        return gettext("Too few answers")
    if change.rose:
        return gettext("Moved up")
    return gettext("Moved down") if change.fell else gettext("No clear change")
