"""A student's levels on one day: small enough to keep for every day, and to read for a school."""

import zlib
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta, tzinfo

import msgspec

from analytics.learning import topics
from analytics.learning.levels import Level
from analytics.learning.mastery import Mastery
from analytics.learning.topics import AREAS, Topic
from analytics.totals.running import RunningTotals

# Evidence ages, so in a break from play the levels are worked out again after so many days.
AGES = (0, 7, 14, 21, 28, 42, 56, 84, 112, 182, 365)
_KINDS = {*AREAS, "table", "family", topics.PATTERNS, topics.ADDING}


class TopicLevel(msgspec.Struct, array_like=True, frozen=True, gc=False):
    level: Level = Level.NOT_ENOUGH_YET
    # First tries since the student began, so that two days give the tries between them.
    tried: int = 0
    # The share known and its interval, in percent. They are 0 until there is a level.
    low: int = 0
    mean: int = 0
    high: int = 0

    @property
    def has_level(self) -> bool:
        return self.level != Level.NOT_ENOUGH_YET


UNMET = TopicLevel()


class DayLevels(msgspec.Struct, array_like=True, frozen=True, gc=False):
    # The areas, times tables and families that they have met.
    topics: dict[Topic, TopicLevel] = {}
    last_played: date | None = None

    def on(self, topic: Topic) -> TopicLevel:
        return self.topics.get(topic, UNMET)

    @property
    def tried(self) -> int:
        return sum(self.on(area).tried for area in AREAS)

    def pack(self) -> bytes:
        return zlib.compress(msgspec.json.encode(self))


BEFORE_ANY_PLAY = DayLevels()
_decoder = msgspec.json.Decoder(DayLevels)


def unpack(packed: bytes | memoryview) -> DayLevels:
    return _decoder.decode(zlib.decompress(packed))


def percent(share: float) -> int:
    """An estimate is never certain, so it never reads 100%."""
    return min(round(100 * share), 99)


def end_of(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, time.max, zone)


def levels_at(progress: RunningTotals, at: datetime, zone: tzinfo) -> DayLevels:
    """`at` is no earlier than the last claim in the totals."""
    if progress.last_played is None:
        return BEFORE_ANY_PLAY
    mastery, tallies = Mastery(progress.learner, at), progress.totals.tallies
    found = {}
    for topic in sorted(topic for topic in tallies if topics.kind_of(topic) in _KINDS):
        estimate, tried = mastery.of(topic), tallies[topic].tried
        if estimate.level == Level.NOT_ENOUGH_YET:
            found[topic] = TopicLevel(tried=tried)
        else:
            shares = map(percent, (estimate.low, estimate.mean, estimate.high))
            found[topic] = TopicLevel(estimate.level, tried, *shares)
    return DayLevels(found, progress.last_played.astimezone(zone).date())


def days_before(
    progress: RunningTotals, today: date, zone: tzinfo
) -> Iterator[tuple[date, date, DayLevels]]:
    """For a student about to play today: the levels from each day until another, since they last
    played. With those kept before, these cover every earlier day.
    """
    if progress.last_played is None:
        yield date.min, today, BEFORE_ANY_PLAY
        return
    last = progress.last_played.astimezone(zone).date()
    days = [last + timedelta(days=age) for age in AGES if age < (today - last).days]
    for since, until in zip(days, [*days[1:], today], strict=False):
        yield since, until, levels_at(progress, end_of(since, zone), zone)
