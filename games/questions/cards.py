"""Reading a question from its card, such as `missing_factor:6:42`."""

import re
from dataclasses import fields
from functools import lru_cache

from games.questions.kinds import KINDS, Question
from games.rules.protocol import BadDeck

# Begins the card of an easy question that is held back until a child needs one.
SPARE = "spare/"

_CARD = re.compile(r"([a-z_]+)((?::[1-9][0-9]{0,2}){2,4})")
_BY_NAME = {kind.claim_kind.name: kind for kind in KINDS}


@lru_cache(maxsize=4096)
def read(card: str) -> Question:
    """Raises BadDeck unless it is a question that has an answer."""
    if (parts := _CARD.fullmatch(card.removeprefix(SPARE))) and (kind := _BY_NAME.get(parts[1])):
        numbers = [int(number) for number in parts[2][1:].split(":")]
        if len(numbers) == len(fields(kind)) and (question := kind(*numbers)).right_answers:
            return question
    raise BadDeck("unknown_card", card=card)


def is_spare(card: str) -> bool:
    return card.startswith(SPARE)
