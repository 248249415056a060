from collections import Counter

import pytest

from games.rules.protocol import Focus, IllegalMove, Setup
from games.tables_check.rules import RULES, HouseRules, Move, State

# Written out again from the framework, so that a slip in the product's table shows.
FEWEST = {2: 0, 3: 1, 4: 1, 5: 1, 6: 2, 7: 2, 8: 2, 9: 2, 10: 0, 11: 1, 12: 2}
PRACTICE = ((1, 4), (1, 9), (1, 2))
AT_SEVEN_EIGHTS = State((*PRACTICE, (7, 8), (3, 3)), (4, 9, 2))


def dealt(seed):
    return RULES.start(Setup(seed, HouseRules(), RULES.deck(HouseRules(), []), (Focus(),)))


def test_every_check_keeps_to_the_frameworks_limits():
    seen = set()
    for seed in range(200):
        facts = dealt(str(seed)).facts
        assert [one for one, _ in facts[:3]] == [1, 1, 1]
        facts = facts[3:]
        assert len(facts) == len({frozenset(fact) for fact in facts}) == 25
        for numbers in map(Counter, zip(*facts, strict=True)):
            assert all(least <= numbers[table] <= least + 2 for table, least in FEWEST.items())
            assert 3 <= numbers[2] + numbers[5] + numbers[10] <= 7
        seen.update(facts)
    assert len(seen) == 121


def test_practice_questions_make_no_claims():
    assert RULES.apply(dealt("a"), 0, Move("answer", 99)).claims == ()


@pytest.mark.parametrize(
    ("move", "mistake"),
    [
        (Move("answer", 56), None),
        (Move("time_up", 56), None),
        (Move("answer", 5), "wrong_fact"),
        (Move("time_up", 54), "wrong_fact"),
        (Move("time_up", 5), "out_of_time"),
        (Move("time_up"), "out_of_time"),
    ],
)
def test_what_is_typed_when_time_ends_is_the_answer(move, mistake):
    [claim] = RULES.apply(AT_SEVEN_EIGHTS, 0, move).claims
    assert (claim.verdict.mistake, claim.expected, claim.times_table) == (mistake, "56", 7)
    assert claim.verdict.wrong_maths == (mistake == "wrong_fact")


@pytest.mark.parametrize("move", [Move("answer"), Move("answer", 1000), Move("time_up", -1)])
def test_what_cannot_be_typed_is_refused(move):
    with pytest.raises(IllegalMove):
        RULES.apply(AT_SEVEN_EIGHTS, 0, move)


def test_nothing_is_marked_until_the_end():
    state = dealt("a")
    for number, (one, other) in enumerate(state.facts):
        assert RULES.view(state, 0).score is None
        state = RULES.apply(state, 0, Move("answer", one * other + (number in (0, 5, 9)))).state
    view = RULES.view(state, 0)
    assert view.score == 23
    assert [question.numbers for question in view.missed] == [state.facts[5], state.facts[9]]
