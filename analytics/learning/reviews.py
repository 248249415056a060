"""Recent mistakes, which quick checks bring back at growing intervals."""

from analytics.learning.beliefs import DAY
from analytics.learning.evidence import fractions_compared
from analytics.learning.record import Learner, Review
from games.rules.claims import Claim, Kind
from games.rules.protocol import BadDeck
from games.rules.quick_check.questions import Question, read

# A mistake is due at the next check. Each right answer when due puts it off for longer, and one
# after the last gap retires it. A few hours short of whole days, so the same lesson slot counts.
GAPS = (0.0, 1.75 * DAY, 6.75 * DAY, 20.75 * DAY)
MOST_REVIEWS = 24


def due_reviews(learner: Learner, now: float) -> list[Question]:
    """The longest overdue first."""
    due = sorted((review.due, card) for card, review in learner.reviews.items())
    return [read(card) for when, card in due if when <= now]


def follow(learner: Learner, claim: Claim, now: float) -> None:
    if claim.verdict.ok and not learner.reviews:
        return
    card = _card_for(claim)
    if card is None:
        return
    review = learner.reviews.get(card)
    if not claim.verdict.ok:
        learner.reviews[card] = Review(0, now + GAPS[0])
        if len(learner.reviews) > MOST_REVIEWS:
            _, stalest = min((other.due, name) for name, other in learner.reviews.items())
            del learner.reviews[stalest]
    elif review and review.due <= now:
        step = review.step + 1
        if step < len(GAPS):
            learner.reviews[card] = Review(step, now + GAPS[step])
        else:
            del learner.reviews[card]


def _card_for(claim: Claim) -> str | None:
    """The question that asks this claim again, if there is one."""
    detail, compared = claim.detail, fractions_compared(claim)
    match claim.kind:
        case Kind.COMPLETION | Kind.MISSING_FACTOR:
            product = detail.get("product") or detail["card"]
            question = Question(Kind.MISSING_FACTOR, (detail["factor"], product))
        case Kind.COMMON_FACTOR:
            question = Question(claim.kind, tuple(detail["numbers"]))
        case Kind.MISSING_NUMERATOR:
            question = Question(claim.kind, (*detail["fraction"], detail["bottom"]))
        case _ if len(compared) == 2:
            question = Question(Kind.EQUIVALENT_OR_NOT, (*compared[0], *compared[1]))
        case _:
            return None
    try:
        return read(question.card).card
    except BadDeck:
        # A teacher's deck may hold numbers too large for a quick check.
        return None
