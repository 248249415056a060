"""Recent mistakes, which quick checks bring back at growing intervals."""

from analytics.learning.beliefs import DAY
from analytics.learning.details import fact_asked, fractions_compared
from analytics.learning.record import Learner, Review
from games.questions.kinds import Question, read, right_answers
from games.rules.claims import Claim, Kind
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
    detail = claim.detail
    match claim.kind:
        case Kind.COMPLETION | Kind.MISSING_FACTOR:
            return Question(Kind.MISSING_FACTOR, fact_asked(claim)).card
        case Kind.CALL | Kind.CHANGE_MATCH:
            return "" if claim.verdict.ok else _after_wrong_call(claim).card
        case Kind.COMMON_FACTOR:
            return Question(claim.kind, tuple(detail["numbers"])).card
        case Kind.MISSING_NUMERATOR:
            return Question(claim.kind, (*detail["fraction"], detail["bottom"])).card
    if len(compared := fractions_compared(claim)) == 2:
        return Question(Kind.EQUIVALENT_OR_NOT, (*compared[0], *compared[1])).card
    return ""


def _after_wrong_call(claim: Claim) -> Question:
    """The same two cards if they do match; if not, the fact nearest the false half."""
    factor, card = claim.detail["factor"], claim.detail["card"]
    target = claim.detail.get("target", card)
    same_cards = Question(Kind.COMMON_FACTOR, (card, target))
    if card != target and right_answers(same_cards):
        return same_cards
    partner = round((card if card % factor else target) / factor)
    return Question(Kind.MISSING_FACTOR, (factor, factor * min(max(partner, 2), 12)))


def _can_be_asked(card: str) -> bool:
    try:
        read(card)
    except BadDeck:
        # A teacher's deck may hold numbers too large for a quick check.
        return False
    return True
