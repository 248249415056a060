"""For each misconception, something for a parent or the child to try, with no label in it."""

from django.utils.translation import gettext_lazy as _

from games.rules.verdicts import Misconception

TIPS = {
    Misconception.CHECKS_ONE_CARD: _(
        "Pick two numbers, such as 42 and 48, and find a times table that has both."
    ),
    Misconception.PREVIOUS_TARGET: _("Read each new question aloud before answering it."),
    Misconception.NEIGHBOURING_FACT: _(
        "Check a fact from an easier one: 5 × 8 is 40, so 6 × 8 is 8 more."
    ),
    Misconception.LAST_DIGIT: _(
        "Count in 4s together, and notice that 24 comes up but 14 does not."
    ),
    Misconception.REVERSED_DIGITS: _(
        "Say two-digit numbers as tens and ones: 54 is five tens and four ones."
    ),
    Misconception.ADDS_INSTEAD: _(
        "Make equal groups of small things, and read 6 × 6 as “six groups of six”."
    ),
    Misconception.AVOIDS_TABLE: _("Say a number, such as 35, and ask which times tables it is in."),
    Misconception.ADDS_SAME_TO_BOTH: _(
        "Shade 2/3 of a paper strip, then fold each third in half to see 4/6."
    ),
    Misconception.INVERTS: _("Ask whether a fraction is more or less than one whole, and why."),
    Misconception.SCALES_ONE_PART: _(
        "Cut half a slice of toast in two: the same amount is now two quarters."
    ),
    Misconception.DIFFERENT_MULTIPLIERS: _(
        "Turn 2/3 into ninths, saying what the top and bottom are both multiplied by."
    ),
    Misconception.REPEATS_VALUE: _(
        "Mark 1/2 and 2/4 on a paper strip, and see that they are the same place."
    ),
    Misconception.SKIPS_STEP: _(
        "Count aloud in quarters or sixths, pointing along a folded paper strip."
    ),
    Misconception.ADDS_TOPS_AND_BOTTOMS: _(
        "Add half a cup and a quarter of a cup by calling the half two quarters."
    ),
    Misconception.ADDS_TOPS_OVER_PRODUCT: _(
        "Before adding 1/2 and 1/3, draw each of them as sixths."
    ),
}
