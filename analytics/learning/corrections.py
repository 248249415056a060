"""Answers that a child has just been shown, so that giving one back proves nothing."""

from fractions import Fraction
from functools import lru_cache

from analytics.learning import topics
from analytics.learning.comparing import fractions_compared
from analytics.learning.record import Learner
from games.questions.kinds import Question
from games.rules.claims import Claim, Help
from games.rules.meanings import (
    CommonFactor,
    Match,
    Meaning,
    MissingFactor,
    MissingNumerator,
    Product,
)
from games.rules.times_tables import tables_of

# Seconds for which a correction may simply be remembered.
IN_MIND = 20 * 60
MOST_KEPT = 100


def follow(learner: Learner, claim: Claim, now: float) -> None:
    """Give it every claim: a second try that is wrong is corrected too."""
    if (not claim.verdict.ok and not claim.verdict.slip) or claim.help == Help.SHOWN:
        kept = sorted((learner.corrected[answer], answer) for answer in in_mind(learner, now))
        learner.corrected = {answer: at for at, answer in kept[-MOST_KEPT:]}
        learner.corrected |= dict.fromkeys(answers_in(claim.meaning), now)


def in_mind(learner: Learner, now: float) -> set[str]:
    return {answer for answer, at in learner.corrected.items() if now - at < IN_MIND}


@lru_cache(maxsize=4096)
def answers_to(question: Question) -> frozenset[str]:
    return frozenset(answers_in(question.claim(question.right_answers[0]).meaning))


def answers_in(said: Meaning) -> set[str]:
    """What a claim turns on, however it was asked: a fact's topic, or a fraction such as 18/24."""
    match said:
        case Product() | MissingFactor():
            return {topics.fact(*said.fact)}
        case CommonFactor((one, other)):
            shared = tables_of(one) & tables_of(other)
            return {topics.fact(table, n // table) for table in shared for n in (one, other)}
        case Match(factor=factor):
            return {topics.fact(factor, n // factor) for n in said.numbers if n % factor == 0}
        case MissingNumerator(fraction, bottom):
            return _scaled_up(fraction, (int(Fraction(*fraction) * bottom), bottom))
    return _scaled_up(*fractions_compared(said))


def _scaled_up(*fractions: tuple[int, int]) -> set[str]:
    """The largest, which is the one whose worth takes working out."""
    return {"{}/{}".format(*max(fractions, key=sum))} if fractions else set()
