"""The product's filter and two plainer models, each fitted on one set of children."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp, log, sqrt
from statistics import NormalDist, fmean
from typing import Protocol

from analytics.learning import topics
from analytics.learning.beliefs import CONSTANTS, Belief, Beliefs, Constants, Item
from benchmarks.mastery_answers import Answer, Question

Settings = Mapping[str, float]
# An item's success rate is smoothed toward its fact's by this many imagined answers, and a
# fact's toward the rate of all.
SMOOTHING = 10
# A smaller gain in log-loss than this is noise, and following it would overfit.
WORTH_A_CHANGE = 0.0002
# Where the search for the filter's constants starts: an earlier fit on the data in docs/mastery.md.
FITTED_BEFORE = {
    "tables": 0.76,
    "table": 0.09,
    "fact": 0.05,
    "statements": 0.2,
    "guess": 0.31,
    "fading": 0.12,
    "growth": 0.14,
}


class Student(Protocol):
    """One model's view of one child."""

    def predict(self, question: Question) -> float: ...
    def see(self, answer: Answer) -> None: ...


class Rates:
    """How often the training children got each item right."""

    def __init__(self, answers: Sequence[Answer]) -> None:
        self._asked: Counter[object] = Counter()
        self._right: Counter[object] = Counter()
        for question, right, _ in answers:
            for key in (question.factors, question.item):
                self._asked[key] += 1
                self._right[key] += right
        self.overall = (sum(answer.right for answer in answers) + 1) / (len(answers) + 2)

    def of(self, question: Question) -> float:
        rate = self.overall
        for key in (question.factors, question.item):
            rate = (self._right[key] + SMOOTHING * rate) / (self._asked[key] + SMOOTHING)
        return rate


Model = Callable[[], Student]


def predictions(model: Model, answers: Sequence[Answer]) -> list[float]:
    """One for each answer, made from that child's earlier answers alone."""
    students: defaultdict[str, Student] = defaultdict(model)
    made = []
    for answer in answers:
        student = students[answer.question.student]
        made.append(student.predict(answer.question))
        student.see(answer)
    return made


def log_loss(made: Sequence[float], answers: Sequence[Answer]) -> float:
    chances = (p if answer.right else 1 - p for p, answer in zip(made, answers, strict=True))
    return -fmean(log(max(chance, 1e-9)) for chance in chances)


def _fit(build: Callable[[Settings], Model], start: Settings, answers: Sequence[Answer]) -> Model:
    """Scale each setting up or down, in ever smaller steps, while the log-loss falls."""

    def loss(settings: Settings) -> float:
        return log_loss(predictions(build(settings), answers), answers)

    best, least = start, loss(start)
    for step in (1.5, 1.15):
        for name in start:
            for factor in (step, 1 / step):
                tried = {**best, name: best[name] * factor}
                if (found := loss(tried)) < least - WORTH_A_CHANGE:
                    best, least = tried, found
                    break
    return build(best)


@dataclass
class _Average:
    right: float
    asked: float

    def predict(self, question: Question) -> float:
        return self.right / self.asked

    def see(self, answer: Answer) -> None:
        self.right += answer.right
        self.asked += 1


def running_average(answers: Sequence[Answer]) -> Model:
    """The child's share right so far, begun from a few imagined answers at the usual rate."""
    usual = Rates(answers).overall

    def build(settings: Settings) -> Model:
        return lambda: _Average(usual * settings["imagined"], settings["imagined"])

    return _fit(build, {"imagined": 6}, answers)


@dataclass
class _Elo:
    rates: Rates
    settings: Settings
    rating: float = 0.0
    asked: int = 0

    def predict(self, question: Question) -> float:
        rate = self.rates.of(question)
        return 1 / (1 + exp(-self.rating) * (1 - rate) / rate)

    def see(self, answer: Answer) -> None:
        step = self.settings["step"] / (1 + self.settings["slowing"] * self.asked)
        self.rating += step * (answer.right - self.predict(answer.question))
        self.asked += 1


def elo(answers: Sequence[Answer]) -> Model:
    """One rating for each child against the items' fitted difficulties, with a shrinking step."""
    rates = Rates(answers)
    return _fit(lambda s: lambda: _Elo(rates, s), {"step": 0.6, "slowing": 0.04}, answers)


class _Filter:
    def __init__(self, item_for: Callable[[Question], Item], constants: Constants) -> None:
        self._item_for, self._constants = item_for, constants
        self._stored: dict[str, Belief] = {}
        self._beliefs = Beliefs(self._stored, 0, constants)

    def predict(self, question: Question) -> float:
        # As of the answer before: not even this row's timestamp is seen.
        return self._beliefs.chance_right(self._item_for(question))

    def see(self, answer: Answer) -> None:
        self._beliefs = Beliefs(self._stored, answer.seconds, self._constants)
        self._beliefs.update(self._item_for(answer.question), answer.right)


def _filter(rates: Rates, guess: float, constants: Constants) -> Model:
    items: dict[tuple[object, ...], Item] = {}

    def item_for(question: Question) -> Item:
        if (key := question[1:]) not in items:
            one, other = question.factors
            true = question.item.replace(" ", "").endswith(f"={one * other}")
            leaning = topics.TRUE_STATEMENTS if true else topics.FALSE_STATEMENTS
            about = (*topics.behind_fact(one, other), leaning)
            # The ease at which a child of whom nothing is known has the item's success rate.
            known = max((rates.of(question) - guess) / (1 - guess), 0.02)
            spread = sqrt(1 + sum(constants.variances[topics.kind_of(each)] for each in about))
            items[key] = Item(topics=about, ease=spread * NormalDist().inv_cdf(known), guess=guess)
        return items[key]

    return lambda: _Filter(item_for, constants)


def fitted_filter(answers: Sequence[Answer]) -> Model:
    """The product's filter, with its eases and constants fitted on these answers."""
    rates = Rates(answers)

    def build(settings: Settings) -> Model:
        constants = replace(
            CONSTANTS,
            variances={kind: settings[kind] for kind in ("tables", "table", "fact", "statements")},
            fading=settings["fading"],
            growth=settings["growth"],
        )
        return _filter(rates, settings["guess"], constants)

    return _fit(build, FITTED_BEFORE, answers)


def shipped_filter(answers: Sequence[Answer]) -> Model:
    """The filter with the constants that reports use. Only the eases are fitted."""
    return _filter(Rates(answers), FITTED_BEFORE["guess"], CONSTANTS)
