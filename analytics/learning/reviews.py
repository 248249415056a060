"""Recent mistakes, which quick checks bring back at growing intervals."""

from typing import assert_never

from analytics.learning.beliefs import DAY
from analytics.learning.record import Learner, Review
from games.questions.cards import read
from games.questions.kinds import FindCommonFactor, FindFactor, FindNumerator, JudgePair, Question
from games.rules.claims import Claim
from games.rules.meanings import (
    CommonFactor,
    Equivalents,
    JudgedPair,
    Match,
    MissedMatch,
    MissingFactor,
    MissingNumerator,
    NoFractionsLaid,
    Product,
    Run,
    Total,
)
from games.rules.protocol import BadDeck

# A mistake is due at the next check. Each right answer when due puts it off for longer, and one
# after the last gap retires it. A few hours short of whole days, so the same lesson slot counts.
GAPS = (0.0, 1.75 * DAY, 6.75 * DAY, 20.75 * DAY)
MOST_REVIEWS = 40
# A mistake left waiting this long is no longer recent.
LAPSES_AFTER = 60 * DAY


def due_reviews(learner: Learner, now: float) -> list[Question]:
    """The longest overdue first."""
    due = sorted((review.due, card) for card, review in learner.reviews.items())
    return [read(card) for when, card in due if 0 <= now - when <= LAPSES_AFTER]


def is_repeat(learner: Learner, claim: Claim) -> bool:
    """Whether this is wrong again on a question that the child has not yet put right."""
    review = None if claim.verdict.ok else learner.reviews.get(_card_for(claim))
    return review is not None and review.step == 0


def follow(learner: Learner, claim: Claim, now: float) -> None:
    card = _card_for(claim)
    if claim.verdict.ok:
        review = learner.reviews.get(card)
        if review and review.due <= now:
            del learner.reviews[card]
            if (step := review.step + 1) < len(GAPS):
                learner.reviews[card] = Review(step, now + GAPS[step])
    elif _can_be_asked(card):
        learner.reviews[card] = Review(0, now + GAPS[0])
        if len(learner.reviews) > MOST_REVIEWS:
            _, stalest = min((other.due, name) for name, other in learner.reviews.items())
            del learner.reviews[stalest]


def _card_for(claim: Claim) -> str:
    """The card of the question that asks this claim again, or nothing."""
    match said := claim.meaning:
        case Product(one, other):
            return FindFactor(one, one * other).card
        case MissingFactor(factor, product):
            return FindFactor(factor, product).card
        case CommonFactor(numbers):
            return FindCommonFactor(*numbers).card
        case Match():
            return "" if claim.verdict.ok else _after_wrong_match(said).card
        case MissingNumerator(fraction, bottom):
            return FindNumerator(*fraction, bottom).card
        case Equivalents((one_pair, other_pair)) | JudgedPair((one_pair, other_pair)):
            return JudgePair(*one_pair, *other_pair).card
        case Equivalents() | JudgedPair() | MissedMatch() | Run() | Total() | NoFractionsLaid():
            return ""
        case _:
            assert_never(said)


def _after_wrong_match(said: Match) -> Question:
    """The same two cards if they do match; if not, the fact nearest the false half."""
    factor, card, target = said.factor, said.card, said.target or said.card
    same_cards = FindCommonFactor(card, target)
    if card != target and same_cards.right_answers:
        return same_cards
    partner = round((card if card % factor else target) / factor)
    return FindFactor(factor, factor * min(max(partner, 2), 12))


def _can_be_asked(card: str) -> bool:
    try:
        read(card)
    except BadDeck:
        # A teacher's deck may hold numbers too large for a quick check.
        return False
    return True
