"""The shared pictures that right waiting answers fill, a piece each. Nobody's share is told."""

from django.db.models import Q

from games.models import Claim, Game, Lesson
from games.right_answers import TOO_QUICK
from games.voided import NOT_VOID

# Putting a mistake right earns a piece too. Tapping before the question can be read does not.
_EARNS_A_PIECE = Q(move__waiting=True, mistake="") & NOT_VOID & ~TOO_QUICK


def group_pieces(game: Game) -> int:
    """A lesson's group keeps its picture from one game to the next."""
    games = Q(game__group=game.group_id) if game.group_id else Q(game=game.pk)
    return Claim.objects.filter(games, _EARNS_A_PIECE).count()


def class_pieces(lesson: Lesson) -> int:
    return Claim.objects.filter(_EARNS_A_PIECE, game__lesson__in=lesson.parts()).count()
