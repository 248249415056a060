"""Where a guide stands at each step, and where a child's move takes it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from games.guide.steps import CHILD, Guide, Step
from games.rules.protocol import AnyRules, IllegalMove


class Miss(StrEnum):
    # The rules sent the move back. If they judged it, the board says why.
    WRONG = "wrong"
    # A real game would take the move, but the set deal goes another way.
    ALLOWED = "allowed"


@dataclass(frozen=True)
class Scene:
    rules: AnyRules
    guide: Guide[Any, Any]
    # The step's place in the guide, from 0.
    place: int
    state: Any
    miss: Miss | None = None

    @property
    def step(self) -> Step[Any]:
        return self.guide.steps[self.place]

    @property
    def is_last(self) -> bool:
        return self.place == len(self.guide.steps) - 1

    def on_to(self, place: int) -> "Scene":
        """The start of a later step, as if each one before it had been done as asked."""
        scene = self
        for step in self.guide.steps[self.place : place]:
            scene = scene.answer(step.asks) if step.asks else scene.next()
        return scene

    def next(self) -> "Scene":
        state = self._played(self.guide.steps[self.place + 1].after)
        return Scene(self.rules, self.guide, self.place + 1, state)

    def answer(self, move: Any) -> "Scene":
        """The next step if this is the move that was asked for, and otherwise this one again."""
        try:
            state = self.rules.apply(self.state, CHILD, move).state
        except IllegalMove:
            return replace(self, miss=Miss.WRONG)
        if self.rules.standing(state).wrong_tries[CHILD]:
            return replace(self, state=state, miss=Miss.WRONG)
        if self.guide.gist(move) != self.guide.gist(self.step.asks):
            return replace(self, miss=Miss.ALLOWED)
        return replace(self, state=state).next()

    def _played(self, moves: Iterable[Any]) -> Any:
        state = self.state
        for move in moves:
            state = self.rules.apply(state, min(self.rules.standing(state).due), move).state
        return state
