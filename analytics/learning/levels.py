"""The four levels: the lines between them, and the evidence that each one needs."""

from enum import StrEnum
from typing import NamedTuple

from analytics.learning import items, topics
from analytics.learning.beliefs import DAY
from analytics.learning.record import Learner, TopicEvidence
from analytics.learning.shares import Share
from analytics.learning.topics import Topic

# Secure: the mean is above the upper line, and the whole interval above the lower one.
# Needs help: the mean is below the lower line, and the whole interval below the highest.
LOWER_LINE, UPPER_LINE, HIGHEST_LINE = 0.75, 0.85, 0.92
# A wider interval than this is too vague to call developing, until the evidence is this many
# times enough: by then it is the answers that are mixed.
WIDEST = 0.4
PLENTY = 1.8
# One mistake, however surprising, never marks a child down.
FEWEST_WRONG = 2
# Nothing is secure while more than this share of its recent answers are wrong.
MOST_WRONG_LATELY = 0.27
EVIDENCE_HALF_LIFE = 150 * DAY


class Level(StrEnum):
    NOT_ENOUGH_YET = "not_enough_yet"
    NEEDS_HELP = "needs_help"
    DEVELOPING = "developing"
    SECURE = "secure"


class Enough(NamedTuple):
    """The evidence that a topic must have of its own, in typed answers."""

    for_needs_help: float
    # A short run of right answers is common with half known, so the other levels take more.
    for_the_rest: float
    # However often they come up, a few facts do not make a table secure.
    facts_right: int = 0


_USUALLY = Enough(2.9, 5.3, facts_right=6)
_FOR_AN_AREA = Enough(4.0, 5.3, facts_right=6)
_FOR_ONE_THING = Enough(1.2, 1.68)
_ENOUGH = {
    "tables": _FOR_AN_AREA,
    "fractions": _FOR_AN_AREA,
    "fact": _FOR_ONE_THING,
    "value": _FOR_ONE_THING,
}
# For a table or family, when its whole area points the same way.
_WITH_ITS_AREA = Enough(1.4, 1.35, facts_right=3)
_NO_EVIDENCE = TopicEvidence()


def worth_at(tally: TopicEvidence, at: float) -> float:
    return float(tally.worth * 0.5 ** (max(at - tally.at, 0) / EVIDENCE_HALF_LIFE))


def level_of(learner: Learner, topic: Topic, share: Share, at: float) -> Level:
    """The level that the share points to, if the topic's own claims bear it out."""
    tally = learner.tallies.get(topic, _NO_EVIDENCE)
    worth, enough = worth_at(tally, at), _ENOUGH.get(topics.kind_of(topic), _USUALLY)
    level = _pointed_to(share, plenty=worth >= PLENTY * enough.for_the_rest)
    if _agrees_with_its_area(learner, topic, level, at):
        enough = _WITH_ITS_AREA
    if worth < (enough.for_needs_help if level == Level.NEEDS_HELP else enough.for_the_rest):
        return Level.NOT_ENOUGH_YET
    names = items.facts_in(topic)
    facts = filter(None, map(learner.tallies.get, names))
    if level == Level.SECURE:
        broad = not names or sum(fact.right > 0 for fact in facts) >= enough.facts_right
        borne_out = broad and tally.right > tally.wrong
    else:
        # A fact that is wrong again and again is one mistake in its table.
        repeats = sum(fact.wrong - 1 for fact in facts if fact.wrong)
        borne_out = tally.wrong - repeats >= FEWEST_WRONG
    return level if borne_out else Level.NOT_ENOUGH_YET


def held_to_its_answers(share: Share, tally: TopicEvidence) -> Share:
    """The share, lowered where the topic's own recent mistakes give cause to doubt it."""
    if tally.wrong < FEWEST_WRONG:
        return share
    share = share.allowing_for(tally.lapse)
    right = 1 - tally.wrong_lately
    if tally.wrong_lately <= MOST_WRONG_LATELY or share.mean < UPPER_LINE:
        return share
    # The model excuses these mistakes, as slips or as a times table's. They were still made.
    return Share(min(right, share.low), max((right + share.mean) / 2, LOWER_LINE), share.high)


def _pointed_to(share: Share, *, plenty: bool) -> Level:
    low, mean, high = share
    if mean < LOWER_LINE and high < HIGHEST_LINE:
        return Level.NEEDS_HELP
    if mean >= UPPER_LINE and low > LOWER_LINE:
        return Level.SECURE
    clear = mean < UPPER_LINE and high - low <= WIDEST
    return Level.DEVELOPING if clear or plenty else Level.NOT_ENOUGH_YET


def _agrees_with_its_area(learner: Learner, topic: Topic, level: Level, at: float) -> bool:
    """Secure where every answer in the area was right, or weak where many of them are wrong."""
    whole = learner.tallies.get(topics.area_holding(topic) or "", _NO_EVIDENCE)
    worth = worth_at(whole, at)
    if level == Level.SECURE:
        return worth >= _FOR_AN_AREA.for_the_rest and not whole.wrong
    is_weak = worth >= _FOR_AN_AREA.for_needs_help and whole.wrong_lately > MOST_WRONG_LATELY
    return is_weak and level == Level.NEEDS_HELP
