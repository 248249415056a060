"""How one child's waiting questions have gone so far in a lesson."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from math import inf

from analytics.learning import corrections
from analytics.learning.corrections import answers_to
from analytics.learning.record import Learner
from games.questions.kinds import Question
from games.rules.teaching_order import Taught
from games.waiting.offers import Asked

# An easy question is next whenever less than this share were right, of the latest few or of all.
LEAST_RIGHT = 0.73
LATEST = 12
WELL_SHORT = 0.71
# A child is stretched once this many in a row are right.
STREAK = 8
# A mistake comes back when this many other questions have come between.
COMES_BACK_AFTER = 10
# With less than this share right, mistakes come back this many questions apart. They would
# otherwise be all that the child met, besides easy ones.
MANY_MISTAKES, APART = 0.77, 16
# An answer that the child gave is still in mind for this many questions, or this many seconds.
RECENT_QUESTIONS = 20
RECENT_SECONDS = 5 * 60
# Even a child who knows few answers is not asked for one twice within this many questions.
FEWEST_BETWEEN = 6

# What a question turns on, as `corrections.answers_to` names it.
Answers = Collection[str]


class Sitting:
    def __init__(
        self, learner: Learner, at: datetime, history: Sequence[Asked], taught: Taught
    ) -> None:
        self.learner, self.at, self.taught = learner, at, taught
        self._now = at.timestamp()
        self._history = history
        self.times_asked = Counter(asked.question for asked in history)
        self._rights = [asked.right for asked in history]
        # How many questions ago each answer was last asked for: 1 for the latest.
        self._ago: dict[str, int] = {}
        self._in_mind = corrections.in_mind(learner, self._now)
        for place, asked in enumerate(history):
            ago = len(history) - place
            for answer in answers_to(asked.question):
                self._ago[answer] = ago
                if asked.given is not None and (ago <= RECENT_QUESTIONS or not self._rights[place]):
                    self._in_mind.add(answer)

    @property
    def needs_an_easy_one(self) -> bool:
        """A skipped question counts as one that was too hard."""
        rights = self._rights
        # One imagined right answer, so that a single early mistake changes little.
        falls_short = any(
            sum(some) + 1 < LEAST_RIGHT * (len(some) + 1) for some in (rights, rights[-LATEST:])
        )
        return self.needs_a_sure_thing or falls_short

    @property
    def needs_a_sure_thing(self) -> bool:
        """To begin with, after two misses, and while well short: whatever it tells us."""
        rights = self._rights
        return not any(rights[-2:]) or sum(rights) + 1 < WELL_SHORT * (len(rights) + 1)

    @property
    def needs_a_stretch(self) -> bool:
        rights = self._rights
        return sum(rights[-STREAK:]) == STREAK and sum(rights) >= MANY_MISTAKES * len(rights)

    def mistakes_due(self) -> list[Question]:
        """Oldest first. Each comes back once: more is for a quick check on another day."""
        owed: dict[Question, int] = {}
        came_back: dict[Question, int] = {}
        for place, asked in enumerate(self._history):
            ago = len(self._history) - place
            if owed.pop(asked.question, None):
                came_back[asked.question] = ago
            elif not (self._rights[place] or asked.given is None or asked.question in came_back):
                owed[asked.question] = ago
        has_many = sum(self._rights) < MANY_MISTAKES * len(self._rights)
        if has_many and min(came_back.values(), default=inf) <= APART:
            return []
        return [question for question, ago in owed.items() if ago > COMES_BACK_AFTER]

    def answered_rightly(self) -> list[Question]:
        """Every time that they were asked."""
        marked = list(zip(self._history, self._rights, strict=True))
        missed = {asked.question for asked, right in marked if not right}
        return [asked.question for asked, _ in marked if asked.question not in missed]

    def questions_since(self, answers: Answers) -> float:
        """Since any of these was asked for: infinite if none has been."""
        return min(self._ago.get(answer, inf) for answer in answers)

    def is_too_soon(self, answers: Answers) -> bool:
        return self.questions_since(answers) <= FEWEST_BETWEEN

    def is_fresh(self, answers: Answers) -> bool:
        """Whether asking would give evidence, and not press a question that was just skipped."""
        return not self.has_in_mind(answers) and self.questions_since(answers) > RECENT_QUESTIONS

    def has_in_mind(self, answers: Answers) -> bool:
        """Whether the child was corrected on any of these, or gave it shortly before."""
        for answer in answers:
            # The record also has the facts that came up in play.
            tally = self.learner.tallies.get(answer)
            if answer in self._in_mind or (tally and self._now - tally.at < RECENT_SECONDS):
                return True
        return False
