"""The benchmark's command, on made-up children."""

import json
from random import Random

import pytest

from benchmarks import mastery
from benchmarks.mastery_answers import Answer, Question, read_answers

HEADER = "student,skill,item,correct,response_ms,timestamp"


def made_up(students, answers=24):
    rows = []
    for student in students:
        chance = Random(student)
        for place in range(answers):
            one, other = chance.choice([(2, 3), (3, 5), (6, 7), (7, 8)])
            shown = one * other + chance.choice([0, other])
            right = chance.random() < (0.95, 0.55)[student % 2]
            rows.append(
                [student, f"{one}x{other}", f"{one}x{other}={shown}", +right, 2000, 4 * place]
            )
    return rows


@pytest.fixture
def write(tmp_path):
    def write(name, rows, header=HEADER):
        lines = [header, *(",".join(map(str, row)) for row in rows)]
        (tmp_path / name).write_text("\n".join(lines) + "\n")
        return str(tmp_path / name)

    return write


@pytest.fixture
def predict(write, tmp_path):
    def predict(rows):
        train, out = write("a.csv", made_up(range(6))), tmp_path / "out.txt"
        mastery.main(["--train", train, "--test", write("b.csv", rows), "--predictions", str(out)])
        return [float(line) for line in out.read_text().splitlines()]

    return predict


def test_each_row_gets_one_probability_which_follows_that_childs_answers(predict):
    made = predict([*made_up([10, 11]), [12, "12x13", "13x12=156", 1, 900, 0]])
    assert len(made) == 49
    assert all(0 < p < 1 for p in made)
    assert sum(made[12:24]) > sum(made[36:48])


def test_a_prediction_sees_neither_its_own_rows_answer_nor_its_times(predict):
    rows = made_up([10])
    before = predict(rows)
    rows[9][3:] = [1 - rows[9][3], 99_999, 10**8]
    after = predict(rows)
    assert after[:10] == before[:10]
    assert after[10] != before[10]


def test_children_whose_rows_are_interleaved_are_kept_apart(predict):
    one, other = made_up([10]), made_up([11])
    assert predict([row for pair in zip(one, other, strict=True) for row in pair])[::2] == predict(
        one
    )


def test_cross_validation_never_fits_on_a_child_that_it_predicts(write, tmp_path):
    write("a.csv", made_up(range(7)))
    answers = read_answers(tmp_path / "a.csv")
    folds = mastery.folds_by_child(answers)
    assert sorted(answer for _, test in folds for answer in test) == sorted(answers)
    for train, test in folds:
        assert not {a.question.student for a in train} & {a.question.student for a in test}


def test_without_a_test_file_it_scores_the_model_beside_two_plainer_ones(write, capsys):
    mastery.main(["--train", write("a.csv", made_up(range(6))), "--json"])
    figures = json.loads(capsys.readouterr().out)
    for model in ("running_average", "elo", "cardinal"):
        assert figures[model].keys() == {"auc", "log_loss", "calibration_error"}
        assert figures[model]["auc"] > 0.55


def test_the_scores_match_ones_worked_by_hand():
    answers = [Answer(Question("1", (2, 3), ""), right, 0) for right in (True, True, False, False)]
    scores = mastery.score([0.9, 0.5, 0.5, 0.2], answers)
    assert scores == pytest.approx(
        {"auc": 0.875, "log_loss": 0.4287, "calibration_error": 0.075}, abs=1e-4
    )
    assert mastery.auc([0.9, 0.5], answers[:2]) is None


@pytest.mark.parametrize(
    ("header", "rows", "message"),
    [
        ("student,item", [[1, "2x3=6"]], "lacks the columns skill, correct, timestamp"),
        (HEADER, [], "no answers"),
        (HEADER, [[1, "2x3", "2x3=6", "yes", 9, 0]], "line 2: correct must be 0 or 1, not 'yes'"),
        (HEADER, [[1, "six", "2x3=6", 1, 9, 0]], "line 2: skill must be a fact"),
        (HEADER, [[1, "2x3", "2x3=6", 1, 9, "nan"]], "line 2: timestamp must be a number"),
        (HEADER, [[1, "2x3", "2x3=6"]], "line 2: correct is empty"),
        (HEADER, made_up([1]), "at least two children"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(write, capsys, header, rows, message):
    with pytest.raises(SystemExit, match="2"):
        mastery.main(["--train", write("a.csv", rows, header)])
    assert message in capsys.readouterr().err


def test_a_missing_file_is_named(tmp_path, capsys):
    with pytest.raises(SystemExit):
        mastery.main(["--train", str(tmp_path / "absent.csv")])
    assert "absent.csv: No such file" in capsys.readouterr().err


def test_predictions_never_overwrite_the_answers(write, capsys):
    answers = write("a.csv", made_up(range(2)))
    with pytest.raises(SystemExit):
        mastery.main(["--train", answers, "--test", answers, "--predictions", answers])
    assert "would overwrite" in capsys.readouterr().err
