"""What the reports call each topic, level, verdict and misconception."""

from collections.abc import Sequence
from itertools import chain

from django.utils.functional import Promise
from django.utils.text import get_text_list
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from analytics.learning import topics
from analytics.learning.fluency import Band
from analytics.learning.mastery import Level
from analytics.learning.topics import Topic
from analytics.reports.teaching import TEACHING
from games import catalogue
from games.rules.verdicts import Misconception, Mistake

Text = str | Promise

LEVELS: dict[Level, Text] = {
    Level.NEEDS_HELP: _("Needs help"),
    Level.DEVELOPING: _("Developing"),
    Level.SECURE: _("Secure"),
    Level.NOT_ENOUGH_YET: _("Not enough yet"),
}

BANDS: dict[Band, Text] = {
    Band.AUTOMATIC: _("Automatic"),
    Band.IN_TIME: _("In time"),
    Band.WORKING_IT_OUT: _("Working it out"),
}

_SHARED_MISTAKES: dict[str, Text] = {
    Mistake.FACTOR_ONE: _("Called 1"),
    Mistake.BEYOND_TABLE: _("A true factor, but beyond the 12s"),
    Mistake.ONE_CARD_ONLY: _("A factor of only one of the two numbers"),
    Mistake.NEITHER_CARD: _("A factor of neither number"),
    Mistake.WRONG_FACT: _("Wrong times-table fact"),
    Mistake.MISSED_MATCH: _("Drew while holding a match"),
    Mistake.TOO_FEW: _("Too few fractions"),
    Mistake.NOT_EQUIVALENT: _("Laid fractions that are not equivalent"),
    Mistake.EQUALS_ONE: _("A string equal to 1"),
    Mistake.REPEATED_VALUE: _("The same value twice in a run"),
    Mistake.NO_PATTERN: _("A run with no pattern"),
    Mistake.WRONG_TOTAL: _("Wrong total"),
    Mistake.WRONG_ANSWER: _("Wrong answer on equivalent fractions"),
}


def mistake_words() -> dict[str, Text]:
    own = (entry.mistake_words.items() for entry in catalogue.entries().values())
    return _SHARED_MISTAKES | dict(chain.from_iterable(own))


AVOIDANCE_ADVICE = _(
    "They pass over matches in it when another card will do. That is no mistake, but it hides what "
    "they know: a quick check will ask."
)

_WHOLE_TOPICS: dict[Topic, Text] = {
    topics.TABLES_OVERALL: _("Times tables"),
    topics.FRACTIONS_OVERALL: _("Fractions"),
    topics.PATTERNS: _("Fraction patterns"),
    topics.ADDING: _("Adding fractions"),
}

_FAMILIES: dict[int, Text] = {
    1: _("whole numbers"),
    2: _("halves"),
    3: _("thirds"),
    4: _("quarters"),
    5: _("fifths"),
    6: _("sixths"),
    7: _("sevenths"),
    8: _("eighths"),
    9: _("ninths"),
    10: _("tenths"),
    11: _("elevenths"),
    12: _("twelfths"),
}


def topic_name(topic: Topic) -> str:
    """As it would stand inside a sentence: "7 times table", "6 × 7", "quarters", "3/4"."""
    match topics.kind_of(topic), topics.numbers_in(topic):
        case "table", (number,):
            return gettext("%(number)d times table") % {"number": number}
        case "fact", (one, other):
            return f"{one} × {other}"
        case "family", (number,):
            other_family = gettext("fractions over %(number)d") % {"number": number}
            return str(_FAMILIES.get(number, other_family))
        case "value", (top, bottom):
            return f"{top}/{bottom}" if bottom > 1 else str(top)
    return str(_WHOLE_TOPICS[topic]).lower()


def topic_phrase(topic: Topic) -> str:
    """As the object of a verb: "the 7 times table", "quarters"."""
    if topics.kind_of(topic) == "table":
        return gettext("the %(number)d times table") % {"number": topics.numbers_in(topic)[0]}
    return topic_name(topic)


def topic_list(among: Sequence[Topic]) -> str:
    """Topics of one area: "the 6, 8 and 9 times tables", "fifths and eighths"."""
    if len(among) > 1 and topics.kind_of(among[0]) == "table":
        tables = sorted(topics.numbers_in(one)[0] for one in among)
        numbers = get_text_list(list(map(str, tables)), gettext("and"))
        return gettext("the %(numbers)s times tables") % {"numbers": numbers}
    return str(get_text_list(list(map(topic_phrase, among)), gettext("and")))


def misconception_name(misconception: Misconception, times_table: int | None = None) -> str:
    if times_table:
        return gettext("Misses matches in the %(number)ds") % {"number": times_table}
    return str(TEACHING[misconception].name)


def cause_name(times_table: int) -> str:
    return gettext("The %(number)ds, not the fractions") % {"number": times_table}


def cause_advice(times_table: int) -> str:
    return gettext(
        "Their mistakes with equivalent fractions gather where they must multiply by %(number)d, "
        "and they need help with that times table. It is the likely cause, so teach it first."
    ) % {"number": times_table}


def avoidance_name(times_table: int) -> str:
    return gettext("Steers round the %(number)d times table") % {"number": times_table}


def column_name(topic: Topic) -> str:
    """Short enough to head a column: "7s", "Quarters", "Patterns"."""
    match topics.kind_of(topic), topics.numbers_in(topic):
        case "table", (number,):
            return gettext("%(number)ds") % {"number": number}
        case "family", (1,):
            return gettext("Wholes")
        case "family", (number,) if number not in _FAMILIES:
            return gettext("Over %(number)d") % {"number": number}
        case "patterns", ():
            return gettext("Patterns")
        case "adding", ():
            return gettext("Adding")
    return topic_name(topic).capitalize()
