"""The order in which people expect to find names. Neither database sorts them that way."""

import re
from functools import cache

from pyuca import Collator

SortKey = tuple[int, ...]

# It takes a moment to load, which a command that lists nobody need not spend.
_collator = cache(Collator)


def sort_key(name: str) -> SortKey:
    """Émile is among the Es, dev is among the Ds, and Year 9 comes before Year 10."""
    padded = re.sub(r"\d+", lambda number: number[0].zfill(10), name)
    key: SortKey = _collator().sort_key(padded)
    return key
