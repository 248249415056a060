"""Why a level stands beside counts that seem to say otherwise, as "Secure" beside 10 of 19."""

from collections import Counter

from django.utils.translation import gettext as _

from analytics.learning import topics
from analytics.learning.mastery import Level
from analytics.learning.topics import Topic
from analytics.reports.figures import Figures
from analytics.reports.wording import misconception_name, topic_phrase
from analytics.totals.tallies import Tally
from games.rules.times_tables import TIMES_TABLES

# Nobody expects a level to follow fewer tries than this, or expects any level before the second.
FEWEST_TRIES, ENOUGH_TRIES = 4, 12
# The percentages right that a teacher would expect to see beside each level.
EXPECTED = {
    Level.NEEDS_HELP: range(80),
    Level.DEVELOPING: range(45, 90),
    Level.SECURE: range(80, 101),
}
# The share wrong lately must differ this much from the share wrong in all to be called a change.
A_CHANGE = 0.08
SEVERAL_FACTS, MOST_OF_THE_FACTS = 3, 8
PARTS = {topics.TABLES_OVERALL: "table", topics.FRACTIONS_OVERALL: "family"}


def seems_at_odds(level: Level, tally: Tally) -> bool:
    if level == Level.NOT_ENOUGH_YET:
        return tally.tried >= ENOUGH_TRIES
    return tally.tried >= FEWEST_TRIES and tally.percent not in EXPECTED[level]


def reason_for(figures: Figures, topic: Topic, level: Level) -> str:
    """One sentence, or none where the level and the counts agree."""
    shown = figures.tally(topic)
    if not seems_at_odds(level, shown):
        return ""
    whole = figures.progress.totals.tallies.get(topic, shown)
    if not seems_at_odds(level, whole):
        counts = {"right": whole.right, "tried": whole.tried}
        return _("The level ignores the filters: %(right)d of %(tried)d in all.") % counts
    if level == Level.NOT_ENOUGH_YET:
        return _few_facts(figures, topic) or _(
            "These answers count for too little yet: some are old, repeats, or easy to guess."
        )
    if (whole.percent or 0) < EXPECTED[level].start:
        return _why_higher(figures, topic, whole)
    return _why_lower(figures, topic, whole)


def _why_higher(figures: Figures, topic: Topic, tally: Tally) -> str:
    improved = _change(figures, topic, tally) >= A_CHANGE
    return (
        _common_cause(figures, topic, tally.wrong)
        or (_("Their later answers were better, and count for more.") if improved else "")
        or _("Mistakes count for less when they are old, are repeats, or were made in play.")
    )


def _common_cause(figures: Figures, topic: Topic, wrong: int) -> str:
    """One table, family or misconception, if it is behind most of the mistakes."""
    for part, tally in sorted(figures.progress.totals.tallies.items()):
        if topics.kind_of(part) == PARTS.get(topic) and 2 * tally.wrong > wrong > 1:
            words = {"some": tally.wrong, "wrong": wrong, "topic": topic_phrase(part)}
            return _("%(some)d of the %(wrong)d mistakes were in %(topic)s.") % words
    for table, some in _mistakes_by_other_table(figures, topic).most_common(1):
        if 2 * some > wrong > 1:
            counts = {"some": some, "wrong": wrong, "table": table}
            return (
                _("%(some)d of the %(wrong)d mistakes were in multiplying by %(table)d.") % counts
            )
    for found in figures.diagnoses:
        some = figures.progress.learner.fitted.get(topic, {}).get(found.misconception, 0)
        if 2 * some > wrong >= some and not found.times_table:
            words = {"some": some, "wrong": wrong, "name": misconception_name(found.misconception)}
            return _("%(some)d of the %(wrong)d mistakes fit “%(name)s”.") % words
    return ""


def _why_lower(figures: Figures, topic: Topic, tally: Tally) -> str:
    if _change(figures, topic, tally) <= -A_CHANGE:
        return _("Their later answers were worse, and count for more.")
    if tally.missed > tally.wrong and topics.kind_of(topic) in ("table", "tables"):
        return _("Missed matches count against it too.")
    facts = _facts_of(figures, topic)
    if (wrong := sum(1 for fact in facts.values() if fact.wrong)) >= SEVERAL_FACTS:
        counts = {"wrong": wrong, "facts": len(facts)}
        return _("They have gone wrong on %(wrong)d of its %(facts)d facts.") % counts
    return _few_facts(figures, topic) or _(
        "Right answers count for less when they are old, are repeats, or are on cards they chose."
    )


def _change(figures: Figures, topic: Topic, tally: Tally) -> float:
    """How much smaller the share of mistakes has been lately than in all."""
    evidence = figures.progress.learner.tallies.get(topic)
    return tally.wrong / tally.tried - evidence.wrong_lately if evidence else 0.0


def _facts_of(figures: Figures, topic: Topic) -> dict[int, Tally]:
    """By the other number, for a times table. Other topics have none."""
    if topics.kind_of(topic) != "table":
        return {}
    (number,), tallies = topics.numbers_in(topic), figures.progress.totals.tallies
    return {other: tallies.get(topics.fact(number, other), Tally()) for other in TIMES_TABLES}


def _few_facts(figures: Figures, topic: Topic) -> str:
    facts = _facts_of(figures, topic)
    right = sum(1 for fact in facts.values() if fact.right)
    if not facts or right >= MOST_OF_THE_FACTS:
        return ""
    counts = {"right": right, "facts": len(facts)}
    return _("They have shown only %(right)d of its %(facts)d facts.") % counts


def _mistakes_by_other_table(figures: Figures, topic: Topic) -> Counter[int]:
    in_facts = {other: fact.wrong for other, fact in _facts_of(figures, topic).items()}
    return Counter(in_facts or dict(sorted(figures.progress.scaled_wrongly.get(topic, {}).items())))
