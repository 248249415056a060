import pytest

from analytics.learning.waiting import choose_waiting_question
from games.rules.dice import Dice
from games.rules.meanings import Subject
from games.rules.protocol import Focus
from games.rules.surroundings import Surroundings


@pytest.mark.parametrize("subject", [Subject.TIMES_TABLES, Subject.FRACTIONS])
def test_it_asks_about_the_games_subject(child, subject):
    around = Surroundings(subject=subject, held=(2, 4, 6))
    question = choose_waiting_question(
        child.record, child.now, around, [], Focus(), Dice()
    ).question
    assert question.claim(question.right_answers[0]).meaning.subject == subject
