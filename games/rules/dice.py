"""Chance that replays exactly: drawn from a hash, as `random`'s algorithms may change."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """The same labels always give the same rolls."""

    def __init__(self, *labels: object) -> None:
        self._key = "/".join(map(str, labels))
        self._rolls = 0

    def below(self, limit: int) -> int:
        self._rolls += 1
        digest = blake2b(f"{self._key}#{self._rolls}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % limit

    def percent(self, chance: int) -> bool:
        return self.below(100) < chance

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return tuple(result)
