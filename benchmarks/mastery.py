"""How well the mastery model predicts real children's answers.

python -m benchmarks.mastery --train A.csv [--json]                      cross-validate by child
python -m benchmarks.mastery --train A.csv --test B.csv --predictions OUT
"""

import argparse
import json
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from pathlib import Path

from benchmarks import mastery_models as models
from benchmarks.mastery_answers import Answer, BadFile, read_answers
from games.rules.dice import Dice

FOLDS = 5
BINS = 10
MODELS = {
    "running_average": models.running_average,
    "elo": models.elo,
    "cardinal": models.cardinal,
    # The same model, under the name that version 1 printed it by.
    "cardinal_shipped_constants": models.cardinal,
}
Scores = dict[str, float | None]


def auc(made: Sequence[float], answers: Sequence[Answer]) -> float | None:
    """How often a right answer was given a higher chance than a wrong one; a tie counts half."""
    right = [p for p, answer in zip(made, answers, strict=True) if answer.right]
    wrong = sorted(p for p, answer in zip(made, answers, strict=True) if not answer.right)
    if not (right and wrong):
        return None
    above = sum(bisect_left(wrong, p) + bisect_right(wrong, p) for p in right) / 2
    return above / (len(right) * len(wrong))


def calibration_error(made: Sequence[float], answers: Sequence[Answer]) -> float:
    """The gap between predicted and real success in ten equal-width bins, weighted by size."""
    gaps = [0.0] * BINS
    for p, answer in zip(made, answers, strict=True):
        gaps[min(int(p * BINS), BINS - 1)] += p - answer.right
    return sum(map(abs, gaps)) / len(answers)


def score(made: Sequence[float], answers: Sequence[Answer]) -> Scores:
    return {
        "auc": auc(made, answers),
        "log_loss": models.log_loss(made, answers),
        "calibration_error": calibration_error(made, answers),
    }


def folds_by_child(answers: Sequence[Answer]) -> list[tuple[list[Answer], list[Answer]]]:
    """Pairs of answers to fit on and to predict. No child is on both sides of a pair."""
    children = Dice("folds").shuffled(sorted({answer.question.student for answer in answers}))
    held_out = [set(children[fold::FOLDS]) for fold in range(min(FOLDS, len(children)))]
    return [
        (
            [answer for answer in answers if answer.question.student not in held],
            [answer for answer in answers if answer.question.student in held],
        )
        for held in held_out
    ]


def cross_validate(answers: Sequence[Answer]) -> dict[str, Scores]:
    folds = folds_by_child(answers)
    predicted = [answer for _, test in folds for answer in test]
    return {
        name: score(
            [p for train, test in folds for p in models.predictions(fit(train), test)], predicted
        )
        for name, fit in MODELS.items()
    }


def show(figures: dict[str, Scores]) -> None:
    print(f"{'model':<28}{'AUC':>10}{'log-loss':>10}{'calibration error':>19}")
    for name, scores in figures.items():
        cells = ["n/a" if figure is None else f"{figure:.3f}" for figure in scores.values()]
        print(f"{name:<28}{cells[0]:>10}{cells[1]:>10}{cells[2]:>19}")


def run(train_path: Path, test_path: Path | None, out: Path | None) -> dict[str, Scores]:
    train = read_answers(train_path)
    if test_path is None:
        if len({answer.question.student for answer in train}) < 2:
            raise BadFile(f"{train_path}: cross-validating by child needs at least two children")
        return cross_validate(train)
    test = read_answers(test_path)
    made = models.predictions(models.cardinal(train), test)
    if out:
        try:
            out.write_text("".join(f"{p:.6f}\n" for p in made))
        except OSError as error:
            raise BadFile(f"{out}: {error.strerror}") from error
    return {"cardinal": score(made, test)}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.mastery",
        description="Predict each answer from the child's earlier ones. See docs/model-figures.md.",
    )
    parser.add_argument("--train", type=Path, required=True, help="the answers to fit on")
    parser.add_argument("--test", type=Path, help="answers to predict; without it, cross-validate")
    parser.add_argument("--predictions", type=Path, help="write one probability for each test row")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)
    out = options.predictions
    if out and not options.test:
        parser.error("--predictions needs --test")
    if out and out.resolve() in (options.train.resolve(), options.test.resolve()):
        parser.error("--predictions would overwrite a file of answers")
    try:
        figures = run(options.train, options.test, out)
    except BadFile as error:
        parser.error(str(error))
    if options.json:
        print(json.dumps(figures))
    else:
        show(figures)


if __name__ == "__main__":
    main()
