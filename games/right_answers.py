"""What a right answer is, wherever Cardinal uses those words.

Goals, Home, My progress, the monitor, the projector, the page for parents and the reports all count
these. The reports also have a narrower count, which is always called "right first time".
"""

from django.db.models import Count, Q

from games.models import Claim
from games.questions.kinds import CLAIM_KINDS
from games.rules.claims import QUICKEST_ANSWER_MS

# A play is different: a child can have it ready before their turn comes.
_SET_QUESTIONS = tuple(kind.name for kind in CLAIM_KINDS)

# Given before the question could have been read. Right or wrong, it shows nothing.
TOO_QUICK = Q(kind__in=_SET_QUESTIONS, answer_ms__lt=QUICKEST_ANSWER_MS)
# At any try, on the child's turn or while they wait, with no help. A copy such as 2/3 = 2/3 is not.
RIGHT_AT_ANY_SPEED = Q(mistake="", help="", telling=True)
RIGHT_ANSWER = RIGHT_AT_ANY_SPEED & ~TOO_QUICK


def is_too_quick(claim: Claim) -> bool:
    """`TOO_QUICK`, for a claim that has been read already."""
    quick = claim.answer_ms is not None and claim.answer_ms < QUICKEST_ANSWER_MS
    return quick and claim.kind in _SET_QUESTIONS


def count_right_answers(among: Q, by: str) -> dict[int, int]:
    """For each `student` or each `game` that has any. Voided games have none."""
    claims = Claim.objects.filter(among, RIGHT_ANSWER, game__voided=False)
    return dict(claims.order_by().values_list(by).annotate(Count("pk")))
