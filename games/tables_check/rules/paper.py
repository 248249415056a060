"""Drawing one child's questions, within the limits of the check's assessment framework."""

from itertools import product

from games.questions.kinds import FindProduct
from games.rules.dice import Dice
from games.rules.meanings import Pair
from games.rules.protocol import BadDeck, Deck
from games.rules.times_tables import TIMES_TABLES

PRACTICE, QUESTIONS = 3, 25
SECONDS_TO_ANSWER, SECONDS_BETWEEN = 6, 3
# The fewest and the most questions from each table, which is a question's first number.
LIMITS = (
    dict.fromkeys((2, 10), (0, 2))
    | dict.fromkeys((3, 4, 5, 11), (1, 3))
    | dict.fromkeys((6, 7, 8, 9, 12), (2, 4))
)
KEY_STAGE_1, FROM_KEY_STAGE_1 = (2, 5, 10), range(3, 8)

FACTS: tuple[Pair, ...] = tuple(product(TIMES_TABLES, TIMES_TABLES))
DECK: Deck = tuple(FindProduct(*fact).card for fact in FACTS)


def check_deck(deck: Deck) -> None:
    if unknown := set(deck) - set(DECK):
        raise BadDeck("unknown_card", card=min(unknown))
    if len(set(deck)) < len(DECK):
        raise BadDeck("too_small", size=len(set(deck)), least=len(DECK))


def practice(dice: Dice) -> tuple[Pair, ...]:
    """From the one times table, so that they give away no question of the check."""
    return tuple((1, other) for other in dice.shuffled(TIMES_TABLES)[:PRACTICE])


def draw(dice: Dice) -> tuple[Pair, ...]:
    """No question is repeated or reversed. Second numbers keep to the same limits as first ones."""
    while True:
        facts = tuple(zip(_numbers(dice), _numbers(dice), strict=True))
        if len({frozenset(fact) for fact in facts}) == QUESTIONS:
            return facts


def _numbers(dice: Dice) -> tuple[int, ...]:
    needed = [table for table, (fewest, _) in LIMITS.items() for _each in range(fewest)]
    spare = [table for table, (fewest, most) in LIMITS.items() for _each in range(fewest, most)]
    while True:
        numbers = [*needed, *dice.shuffled(spare)][:QUESTIONS]
        if sum(number in KEY_STAGE_1 for number in numbers) in FROM_KEY_STAGE_1:
            return dice.shuffled(numbers)
