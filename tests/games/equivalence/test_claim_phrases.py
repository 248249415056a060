import pytest

from games.equivalence.rules import Move, Pattern, Row
from games.templatetags.cards import claim_text
from tests.games.equivalence.reading import as_read
from tests.games.equivalence.rules.positions import adding_up, after, claim_of, position

HAND = (1, 1, 1, 2, 2, 3, 3, 4, 4, 8)
ROWS = (Row(((1, 2), (2, 4)), None, 1), Row(((1, 2), (1, 3), (1, 4)), Pattern.SAME_TOP, 1))
UNEVEN = ((1, 2), (2, 3), (3, 4))


@pytest.mark.parametrize(
    ("move", "ending"),
    [
        (Move("string", ((1, 2), (4, 8))), "String 1/2 = 4/8"),
        (Move("string", ((1, 2), (4, 8), (2, 3))), "but 1/2 ≠ 2/3"),
        (Move("string", ((2, 2), (3, 3))), "may not equal 1"),
        (Move("run", UNEVEN, Pattern.EQUAL_STEPS), "the steps are 1/6, 1/12"),
        (Move("run", UNEVEN, Pattern.SAME_TOP), "the bottoms rise by 1, 3"),
        (Move("run", UNEVEN, Pattern.MULTIPLES), "are 4/3, 9/8, not one whole number"),
        (Move("run", ((1, 2), (2, 4), (3, 4)), Pattern.MULTIPLES), "but 1/2 = 2/4"),
        (Move("add", ((4, 8),), row=0), "Added 4/8 to the string 1/2 = 2/4"),
        (Move("add", ((1, 8),), row=1), "it goes on with 1 or 1/5"),
        (Move("pick_up"), "could have laid 1/2 = 2/4"),
    ],
)
def test_a_teacher_reads_what_was_laid_and_what_was_wrong_with_it(move, ending):
    rows = () if move.action == "pick_up" else ROWS
    assert as_read(claim_text(claim_of(position(HAND, (5,), rows=rows), move))).endswith(ending)


def test_a_teacher_reads_a_total_and_its_challenge():
    state, total = adding_up((1, 1, 2, 3), ()), Move("total", ((1, 2), (1, 3)), total="2/5")
    challenge = claim_of(after(state, total), Move("challenge", seat=0, total="10/12"), seat=1)
    assert as_read(claim_text(claim_of(state, total))) == "Total 1/2 + 1/3 = 2/5, but it is 5/6"
    assert as_read(claim_text(challenge)) == "Challenged 1/2 + 1/3 = 2/5, giving 10/12"
