"""One student's running totals. The size is bounded, however long the history.

These are stored as JSON, and a database may reorder an object's keys, so nothing may depend on
the order of these dictionaries. Times are seconds since 1970.
"""

from dataclasses import dataclass, field

from analytics.learning.beliefs import PLACES, Belief
from analytics.learning.topics import Topic

# The share of a rate that is kept each time something new is counted.
RATE_MEMORY = 0.98


@dataclass
class TopicEvidence:
    """The claims that were evidence about one topic."""

    right: int = 0
    wrong: int = 0
    # What they were worth at `at`, in quick-check questions.
    worth: float = 0.0
    at: float = 0.0
    # The share of them that were wrong, with the latest counting most.
    wrong_lately: float = 0.0
    # For a table or family, the chance that it has been forgotten and the beliefs are behind.
    lapse: float = 0.0


@dataclass(frozen=True, slots=True)
class FactEvidence:
    # The log of how much likelier its answers, up to `at`, are if the fact is known than if not.
    log_odds: float
    at: float


@dataclass(frozen=True)
class Sighting:
    claim_id: int
    # Tells one question from another.
    item: str
    at: float


@dataclass
class Trail:
    """The case for one misconception."""

    # The log of the odds that the child's answers give it against chance; never below zero.
    score: float = 0.0
    matches: int = 0
    # Chances to show it that have passed since it last showed.
    quiet: float = 0.0
    recent: list[Sighting] = field(default_factory=list)


@dataclass
class Rate:
    """How often something has happened lately."""

    hits: float = 0.0
    chances: float = 0.0

    def count(self, hit: bool) -> None:
        self.hits = round(self.hits * RATE_MEMORY + hit, PLACES)
        self.chances = round(self.chances * RATE_MEMORY + 1, PLACES)


@dataclass
class Scaling:
    """Equivalent fractions that turned on one multiplier."""

    errors: Rate = field(default_factory=Rate)
    recent: list[Sighting] = field(default_factory=list)


@dataclass
class Choices:
    """The case that the child passes over one table's matches."""

    # As for a Trail, against choosing freely.
    score: float = 0.0
    recent: list[Sighting] = field(default_factory=list)


@dataclass(frozen=True)
class Review:
    """A mistake that a quick check should bring back."""

    # How many times it has since been answered rightly when due.
    step: int
    due: float


@dataclass
class Learner:
    beliefs: dict[Topic, Belief] = field(default_factory=dict)
    facts: dict[Topic, FactEvidence] = field(default_factory=dict)
    # When the child was last shown each answer, for the last few minutes only.
    corrected: dict[str, float] = field(default_factory=dict)
    tallies: dict[Topic, TopicEvidence] = field(default_factory=dict)
    trails: dict[str, Trail] = field(default_factory=dict)
    # For each times table and family, how many of its wrong claims fitted each pattern.
    fitted: dict[Topic, dict[str, int]] = field(default_factory=dict)
    rates: dict[str, Rate] = field(default_factory=dict)
    # By multiplier.
    scalings: dict[int, Scaling] = field(default_factory=dict)
    # By times table.
    choices: dict[int, Choices] = field(default_factory=dict)
    # By quick-check card.
    reviews: dict[str, Review] = field(default_factory=dict)
