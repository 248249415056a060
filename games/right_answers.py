"""What a right answer is, wherever Cardinal uses those words.

Goals, Home, My progress, the monitor, the projector, the page for parents and the reports all count
these. The reports also have a narrower count, which is always called "right first time".
"""

from django.db.models import Count, Q

from games.models import Claim
from games.questions.kinds import CLAIM_KINDS
from games.rules.claims import QUICKEST_ANSWER_MS
from games.voided import NOT_VOID

# A play is different: a child can have it ready before their turn comes.
_SET_QUESTIONS = tuple(kind.name for kind in CLAIM_KINDS)

# A mistake this soon at a waiting question was a tap at random, by a child whose mind was on the
# cards. A right answer this soon still counts, as it cannot be typed by luck.
QUICKEST_MISTAKE_MS = 1200
QUICKEST_FRACTION_MISTAKE_MS = 2500

# Given before the question could have been read. Right or wrong, it shows nothing.
TOO_QUICK = Q(kind__in=_SET_QUESTIONS, answer_ms__lt=QUICKEST_ANSWER_MS)
# At any try, on the child's turn or while they wait, with no help. A copy such as 2/3 = 2/3 is not.
RIGHT_AT_ANY_SPEED = Q(mistake="", help="", telling=True)
RIGHT_ANSWER = RIGHT_AT_ANY_SPEED & ~TOO_QUICK


def is_too_quick(claim: Claim) -> bool:
    """`TOO_QUICK`, or a mistake that came too soon to be a try."""
    if claim.answer_ms is None or claim.kind not in _SET_QUESTIONS:
        return False
    least = QUICKEST_MISTAKE_MS if claim.family is None else QUICKEST_FRACTION_MISTAKE_MS
    at_random = bool(claim.mistake) and claim.answer_ms < least and claim.move.waiting
    return claim.answer_ms < QUICKEST_ANSWER_MS or at_random


def count_right_answers(among: Q, by: str) -> dict[int, int]:
    """For each `student` or each `game` that has any. Voided play has none."""
    claims = Claim.objects.filter(among, RIGHT_ANSWER, NOT_VOID)
    return dict(claims.order_by().values_list(by).annotate(Count("pk")))
