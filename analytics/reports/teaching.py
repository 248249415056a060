"""Each misconception in words: its name, and what to do about it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.rules.verdicts import Misconception

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, kw_only=True)
class Teaching:
    name: "StrOrPromise"
    # One sentence for the teacher.
    teach: "StrOrPromise"


TEACHING = {
    Misconception.CHECKS_ONE_CARD: Teaching(
        name=_("Checks only one card"),
        teach=_("Have them say a fact for each card before calling: “6 sevens, 6 eights”."),
    ),
    Misconception.PREVIOUS_TARGET: Teaching(
        name=_("Answers the previous target"),
        teach=_("Have them read the new target aloud before they look at their hand."),
    ),
    Misconception.NEIGHBOURING_FACT: Teaching(
        name=_("Gives a neighbouring fact"),
        teach=_("Build from a fact they are sure of, on an array: 5 × 8 is 40, so 6 × 8 is 48."),
    ),
    Misconception.LAST_DIGIT: Teaching(
        name=_("Goes by the last digit"),
        teach=_(
            "Shade the 4s on a hundred square to show that the last digit only settles "
            "the 2s, 5s and 10s."
        ),
    ),
    Misconception.REVERSED_DIGITS: Teaching(
        name=_("Reverses the digits"),
        teach=_("Build 45 and 54 from tens and ones, and have them read each number aloud."),
    ),
    Misconception.ADDS_INSTEAD: Teaching(
        name=_("Adds instead of multiplying"),
        teach=_("Lay out 6 + 6 beside 6 × 6 in counters, and read × as “groups of”."),
    ),
    Misconception.AVOIDS_TABLE: Teaching(
        name=_("Misses matches in one times table"),
        teach=_("Practise that table backwards: show a number and ask which tables it is in."),
    ),
    Misconception.ADDS_SAME_TO_BOTH: Teaching(
        name=_("Adds the same to top and bottom"),
        teach=_(
            "Compare 2/3, 3/4 and 4/6 on fraction bars, to show that multiplying both parts "
            "keeps the amount and adding does not."
        ),
    ),
    Misconception.INVERTS: Teaching(
        name=_("Turns one fraction upside down"),
        teach=_("Ask “more or less than 1?” of each fraction, then put both on a number line."),
    ),
    Misconception.SCALES_ONE_PART: Teaching(
        name=_("Multiplies only the top or the bottom"),
        teach=_(
            "Cut every piece of a half-shaded bar in two, to show that the shaded pieces "
            "double as well as the total."
        ),
    ),
    Misconception.DIFFERENT_MULTIPLIERS: Teaching(
        name=_("Multiplies top and bottom by different numbers"),
        teach=_("Have them draw an arrow for the top and the bottom, with the same × on each."),
    ),
    Misconception.REPEATS_VALUE: Teaching(
        name=_("Repeats a value in a run"),
        teach=_("Put the run on a number line, where equivalent fractions land on one point."),
    ),
    Misconception.SKIPS_STEP: Teaching(
        name=_("Skips a step in a run"),
        teach=_("Rewrite the run over one denominator, and mark each jump on a number line."),
    ),
    Misconception.ADDS_TOPS_AND_BOTTOMS: Teaching(
        name=_("Adds the tops and the bottoms"),
        teach=_(
            "Show with bars that 2/5 is less than the 1/2 they began with, then rename both "
            "as sixths before adding."
        ),
    ),
    Misconception.ADDS_TOPS_OVER_PRODUCT: Teaching(
        name=_("Multiplies the bottoms but leaves the tops"),
        teach=_("Have them write each renamed fraction out, as 3/6 + 2/6, before they add."),
    ),
}
