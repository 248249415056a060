"""A child's name, as lists write it."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import takewhile

# Words with which a family name can begin.
_PARTICLE = re.compile(
    r"al|el|bin|binti|bint|ibn|d[aeiou]|d[ao]s|del|della|den|der|l[ae]|st\.?|ter|v[ao]n", re.I
)
_SUFFIX = re.compile(r"(?i:jn?r|sn?r)\.?|II|III|IV")
# Control codes and marks with no width. Joiners stay: Persian and Indic names need them.
_INVISIBLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
_NEVER_IN_A_NAME = re.compile(r"\d[-/.:]\d+[-/.:]\d|\w@[\w-]+\.\w|://|^#|^(?i:n/a)$|^NULL$")


@dataclass(frozen=True)
class ListedChild:
    given_name: str
    family_name: str = ""
    school_id: str = ""

    @property
    def full_name(self) -> str:
        return f"{self.given_name} {self.family_name}".strip()


def tidy(text: str) -> str:
    """One line, single spaces, and each accent stored one way."""
    visible = _INVISIBLE.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def comparable(name: str) -> str:
    """The same for two spellings of a name that differ only in case or punctuation."""
    return re.sub(r"[\s'’‘`.,-]", "", unicodedata.normalize("NFKC", name)).casefold()


def could_be_name(text: str) -> bool:
    """Whether it has letters, and is not a date, an address or a spreadsheet's error."""
    return any(map(str.isalpha, text)) and not _NEVER_IN_A_NAME.search(text)


def is_suffix(word: str) -> bool:
    return bool(_SUFFIX.fullmatch(word))


def split(full_name: str, family_first: bool = False) -> tuple[str, str]:
    """The given and family names in `Ada Lovelace`, `Lovelace, Ada` or `LOVELACE Ada`.

    `family_first` turns the usual reading round, for `Lovelace Ada` and `Ada, Lovelace`.
    """
    parts = [part.strip() for part in full_name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if is_suffix(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) > 1:
        before, after = parts[0], " ".join(parts[1:])
        given, family = (before, after) if family_first else (after, before)
        return given, " ".join([family, *suffixes])

    words = " ".join([*parts, *suffixes]).split()
    if end := _end_of_leading_family_name(words, family_first):
        return " ".join(words[end:]), " ".join(words[:end])
    last = len(words) - (2 if words and is_suffix(words[-1]) else 1)
    start = next((at for at in range(1, last) if _PARTICLE.fullmatch(words[at])), max(last, 1))
    return " ".join(words[:start]), " ".join(words[start:])


def _end_of_leading_family_name(words: list[str], family_first: bool) -> int:
    capitals = list(takewhile(str.isupper, words))
    # Three letters or fewer may be initials, as in AJ Smith.
    if sum(map(str.isalpha, "".join(capitals))) > 3 and words[-1].istitle():
        return len(capitals) % len(words)
    if family_first and len(words) > 1:
        return min(len(list(takewhile(_PARTICLE.fullmatch, words))) + 1, len(words) - 1)
    return 0
