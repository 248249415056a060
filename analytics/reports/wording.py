"""What the reports call each topic, level, verdict and misconception."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from analytics.learning import topics
from analytics.learning.fluency import Band
from analytics.learning.mastery import Level
from analytics.learning.patterns import Misconception
from analytics.learning.topics import Topic
from games.rules.claims import Mistake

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

MISTAKES: dict[str, Text] = {
    Mistake.FACTOR_ONE: _("Called 1"),
    Mistake.BEYOND_TABLE: _("A true factor, but beyond the 12s"),
    Mistake.ONE_CARD_ONLY: _("A factor of only one of the two numbers"),
    Mistake.NEITHER_CARD: _("A factor of neither number"),
    Mistake.WRONG_FACT: _("Wrong missing factor"),
    Mistake.MISSED_MATCH: _("Drew while holding a match"),
    Mistake.TOO_FEW: _("Too few fractions"),
    Mistake.NOT_EQUIVALENT: _("Laid fractions that are not equivalent"),
    Mistake.EQUALS_ONE: _("A string equal to 1"),
    Mistake.REPEATED_VALUE: _("The same value twice in a run"),
    Mistake.NO_PATTERN: _("A run with no pattern"),
    Mistake.WRONG_TOTAL: _("Wrong total"),
    Mistake.WRONG_ANSWER: _("Wrong answer on equivalent fractions"),
}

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


@dataclass(frozen=True)
class Explanation:
    name: Text
    example: Text
    teach: Text
    # The area whose games give it a chance to show.
    area: Topic


def _of_tables(name: Text, example: Text, teach: Text) -> Explanation:
    return Explanation(name, example, teach, topics.TABLES_OVERALL)


def _of_fractions(name: Text, example: Text, teach: Text) -> Explanation:
    return Explanation(name, example, teach, topics.FRACTIONS_OVERALL)


MISCONCEPTIONS: dict[Misconception, Explanation] = {
    Misconception.CHECKS_ONE_CARD: _of_tables(
        _("Checks only one card"),
        _("calls 7 for 42 on 48"),
        _("Have them say a fact for each card before calling: “6 × 7 is 42, and 6 × 8 is 48.”"),
    ),
    Misconception.PREVIOUS_TARGET: _of_tables(
        _("Answers the previous target"),
        _("plays on the card that has just been covered"),
        _("Have them read the top card aloud at the start of each turn, before choosing."),
    ),
    Misconception.NEIGHBOURING_FACT: _of_tables(
        _("Gives a neighbouring fact"),
        _("6 × 8 = 42"),
        _("Draw 6 × 7 and 6 × 8 as one array, and step between them by adding one more 6."),
    ),
    Misconception.LAST_DIGIT: _of_tables(
        _("Goes by the last digit"),
        _("calls 4 for 14 or 54"),
        _("Share 14 and 24 counters into fours: both end in 4, but only one comes out exactly."),
    ),
    Misconception.REVERSED_DIGITS: _of_tables(
        _("Reverses the digits"),
        _("treats 54 as 45"),
        _("Build 45 and 54 from tens and ones, and have them read each card aloud, tens first."),
    ),
    Misconception.ADDS_INSTEAD: _of_tables(
        _("Adds instead of multiplying"),
        _("6 × 6 = 12"),
        _("Lay out 6 + 6 and 6 × 6 in counters side by side, and read × as “groups of”."),
    ),
    Misconception.AVOIDS_TABLE: _of_tables(
        _("Misses matches in one table"),
        _("draws while holding a match"),
        _("Work backwards from that table's products: show one, and ask which fact makes it."),
    ),
    Misconception.ADDS_SAME_TO_BOTH: _of_fractions(
        _("Adds the same to top and bottom"),
        _("2/3 = 3/4"),
        _("Compare 2/3 and 3/4 as bars, then cut each third in two to show that 2/3 is 4/6."),
    ),
    Misconception.INVERTS: _of_fractions(
        _("Turns a fraction upside down"),
        _("2/3 = 6/4"),
        _("Ask “more or less than one whole?” first, and place 2/3 and 6/4 on a number line."),
    ),
    Misconception.SCALES_ONE_PART: _of_fractions(
        _("Scales only the top or the bottom"),
        _("1/2 = 1/4"),
        _("Fold a half-shaded strip again: the parts double, and so do the shaded parts."),
    ),
    Misconception.DIFFERENT_MULTIPLIERS: _of_fractions(
        _("Scales top and bottom differently"),
        _("2/3 = 4/9"),
        _("Draw an arrow from top to top and from bottom to bottom, and label both with one ×."),
    ),
    Misconception.REPEATS_VALUE: _of_fractions(
        _("Repeats a value in a run"),
        _("1/4, 1/2, 2/4"),
        _("Put the run on a number line, where 1/2 and 2/4 land on the same point."),
    ),
    Misconception.SKIPS_STEP: _of_fractions(
        _("Skips a step in a run"),
        _("1/5, 2/5, 4/5"),
        _("Count the run along a number line, naming the size of each jump."),
    ),
    Misconception.ADDS_TOPS_AND_BOTTOMS: _of_fractions(
        _("Adds the tops and the bottoms"),
        _("1/2 + 1/3 = 2/5"),
        _("Show with bars that 2/5 is less than the 1/2 they began with, then cut both in sixths."),
    ),
    Misconception.ADDS_TOPS_OVER_PRODUCT: _of_fractions(
        _("Changes the bottoms but not the tops"),
        _("1/2 + 1/3 = 2/6"),
        _("Have them rewrite each fraction in full before adding: 1/2 is 3/6, and 1/3 is 2/6."),
    ),
}


def misconception_name(misconception: Misconception, times_table: int | None = None) -> str:
    if times_table:
        return gettext("Misses matches in the %(number)ds") % {"number": times_table}
    return str(MISCONCEPTIONS[misconception].name)
