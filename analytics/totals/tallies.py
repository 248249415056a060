"""Counts and median times that can be added together, and whose size does not grow with play."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from django.db import models
from django.utils.translation import gettext_lazy as _

LONGEST_TENTHS = 6000


class Timing(models.TextChoices):
    """What a time measures. Different kinds are never pooled."""

    RECALL = "recall", _("Recalling a fact")
    FIND = "find", _("Finding a play")
    ANSWER = "answer", _("Working out an answer")


class Median(NamedTuple):
    timing: Timing
    seconds: float
    answers: int


def to_tenths(milliseconds: int) -> int:
    """Tenths of a second to two significant figures, so that there are few different values."""
    tenths = min((milliseconds + 50) // 100, LONGEST_TENTHS)
    step = 1 if tenths < 100 else 10 if tenths < 1000 else 100
    return (tenths + step // 2) // step * step


# A report unpacks ten thousand, which the garbage collector need not search.
class Tally(msgspec.Struct, gc=False):
    """First, unassisted tries at one thing."""

    right: int = 0
    tried: int = 0
    # Draws and pick-ups made while a play on this was open. They are not among the tries.
    missed: int = 0
    # For each timing, how many right answers took each number of tenths of a second.
    times: dict[str, dict[int, int]] = msgspec.field(default_factory=dict)
    # Questions on which the time ran out. They are not among the tries either.
    out_of_time: int = 0

    @classmethod
    def of(cls, parts: Iterable["Tally"]) -> "Tally":
        whole = cls()
        for part in parts:
            whole.right += part.right
            whole.tried += part.tried
            whole.missed += part.missed
            whole.out_of_time += part.out_of_time
            for timing, counts in part.times.items():
                merged = whole.times.setdefault(timing, {})
                so_far = merged.get
                for tenths, count in counts.items():
                    merged[tenths] = so_far(tenths, 0) + count
        return whole

    def add_time(self, timing: str, tenths: int, count: int = 1) -> None:
        counts = self.times.setdefault(timing, {})
        counts[tenths] = counts.get(tenths, 0) + count

    @property
    def wrong(self) -> int:
        return self.tried - self.right

    @property
    def percent(self) -> int | None:
        """Right tries in a hundred, which is 0 or 100 only when that is exactly so."""
        if not self.tried:
            return None
        rounded = (200 * self.right + self.tried) // (2 * self.tried)
        return min(max(rounded, 1 if self.right else 0), 99 if self.wrong else 100)

    def median(self, timing: Timing) -> Median | None:
        counts = self.times.get(timing)
        if not counts:
            return None
        answers, passed, lower = sum(counts.values()), 0, None
        for tenths in sorted(counts):
            passed += counts[tenths]
            if lower is None and 2 * passed >= answers:
                lower = tenths
            if lower is not None and 2 * passed > answers:
                return Median(timing, (lower + tenths + 1) // 2 / 10, answers)
        return None

    @property
    def medians(self) -> list[Median]:
        return [median for timing in Timing if (median := self.median(timing))]

    @property
    def recall(self) -> Median | None:
        return self.median(Timing.RECALL)

    @property
    def recall_for_banding(self) -> Median | None:
        """`recall`, with each question that ran out of time as slower than any that did not."""
        times = Counter(self.times.get(Timing.RECALL)) + Counter({LONGEST_TENTHS: self.out_of_time})
        return Tally(times={Timing.RECALL: times}).recall

    @property
    def answer(self) -> Median | None:
        return self.median(Timing.ANSWER)
