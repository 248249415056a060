"""The product's model and two plainer ones, each fitted on one set of children."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp, log
from statistics import NormalDist, fmean
from typing import Protocol

from analytics.learning import items, topics
from analytics.learning.beliefs import Hurdle
from analytics.learning.evidence import YES_OR_NO
from analytics.learning.items import Item
from analytics.learning.knowledge import Knowledge
from analytics.learning.record import Learner
from benchmarks.mastery_answers import Answer, Question

Settings = Mapping[str, float]
# An item's success rate is smoothed toward its fact's by this many imagined answers, and a
# fact's toward the rate of all.
SMOOTHING = 10
# A smaller gain in log-loss than this is noise, and following it would overfit.
WORTH_A_CHANGE = 0.0002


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


class _Cardinal:
    def __init__(self, item_for: Callable[[Question], Item]) -> None:
        self._item_for, self._learner = item_for, Learner()
        self._knowledge = Knowledge(self._learner, 0)

    def predict(self, question: Question) -> float:
        # As of the answer before: not even this row's timestamp is seen.
        return self._knowledge.chance_right(self._item_for(question))

    def see(self, answer: Answer) -> None:
        self._knowledge = Knowledge(self._learner, answer.seconds)
        self._knowledge.update(self._item_for(answer.question), answer.right)


def cardinal(answers: Sequence[Answer]) -> Model:
    """The product's model with the constants that ship. Only each item's difficulty is fitted."""
    rates, stranger = Rates(answers), Knowledge(Learner(), 0)
    fitted: dict[tuple[object, ...], Item] = {}

    def item_for(question: Question) -> Item:
        if (key := question[1:]) not in fitted:
            fitted[key] = _with_success_rate(_statement(question), rates.of(question), stranger)
        return fitted[key]

    return lambda: _Cardinal(item_for)


def _statement(question: Question) -> Item:
    """A fact put as true or false, where a leaning to either shows as slips."""
    one, other = question.factors
    nearest = items.fact(*(min(max(factor, 2), 12) for factor in question.factors))
    true = question.item.replace(" ", "").endswith(f"={one * other}")
    leaning = topics.TRUE_STATEMENTS if true else topics.FALSE_STATEMENTS
    return Item(
        knowing=nearest.knowing,
        care=Hurdle((*nearest.care.topics, leaning), 0),
        guess=YES_OR_NO,
        fact=topics.fact(one, other),
    )


def _with_success_rate(item: Item, rate: float, stranger: Knowledge) -> Item:
    """As easy to slip on as gives this rate, for a child of whom nothing is known."""
    careful = (rate - item.guess) / (1 - item.guess) / stranger.chance_known(item)
    _, spread = stranger.beliefs.standing(item.care)
    ease = spread * NormalDist().inv_cdf(min(max(careful, 0.02), 0.99))
    return replace(item, care=item.care._replace(ease=ease))
