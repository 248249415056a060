"""A child's name, as lists write it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse, takewhile

# Words with which a family name can begin.
_PARTICLE = re.compile(
    r"al|el|bin|binti|bint|ibn|d[aeiou]|d[ao]s|del|della|den|der|l[ae]|st\.?|ter|v[ao]n", re.I
)
_SUFFIX = re.compile(r"(?i:jn?r|sn?r)\.?|II|III|IV")
# Control codes and marks with no width. Joiners stay: Persian and Indic names need them.
_INVISIBLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
_NEVER_IN_A_NAME = re.compile(
    r'\d[-/.:]\d+[-/.:]\d|\w@[\w-]+\.\w|://|^#|^(?i:n/a)$|^NULL$|</?(?i:table|t[rdh]|meta)\b|":'
)
_CAPITALS_PREFIX = re.compile("^(?:Ma?c|[dl]['’]|[ae]l-)")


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


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return unicodedata.normalize("NFC", "".join(filterfalse(unicodedata.combining, letters)))


def could_be_name(text: str) -> bool:
    """Whether it has letters, and is not a date, an address or a spreadsheet's error."""
    return any(map(str.isalpha, text)) and not _NEVER_IN_A_NAME.search(text)


def is_suffix(word: str) -> bool:
    return bool(_SUFFIX.fullmatch(word))


def has_particle(name: str) -> bool:
    return any(map(_PARTICLE.fullmatch, name.split()))


def leading_capitals(name: str) -> list[str]:
    """The words `van DAM` of `van DAM Piet`. None if the whole name is in capitals."""
    words = name.split()
    lead = list(takewhile(lambda word: _in_capitals(word) or _PARTICLE.fullmatch(word), words))
    while lead and not _in_capitals(lead[-1]):
        lead.pop()
    return lead if any(map(str.islower, "".join(words[len(lead) :]))) else []


def _in_capitals(word: str) -> bool:
    word = _CAPITALS_PREFIX.sub("", word)
    return word.isupper() and len(word) > 1 and "." not in word and not is_suffix(word)


def capitals_come_first(full_names: Sequence[str]) -> bool:
    """Whether a list is written as `FOX Theo`, which alone could be initials, as in `AJ Smith`."""
    leads = ["".join(lead) for lead in map(leading_capitals, full_names) if lead]
    is_usual = len(leads) * 2 >= len(full_names)
    return is_usual and (len(leads) > 2 or any(len(lead) > 2 for lead in leads))


def split(full_name: str, family_first: bool = False, by_capitals: bool = False) -> tuple[str, str]:
    """The given and family names in `Ada Lovelace`, `Lovelace, Ada` or `LOVELACE Ada`.

    `family_first` turns the usual reading round, for `Lovelace Ada` and `Ada, Lovelace`.
    `by_capitals` says that the rest of the list is written as `LOVELACE Ada`.
    """
    parts = [part.strip() for part in full_name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if is_suffix(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) > 1:
        before, after = parts[0], " ".join(parts[1:])
        given, family = (before, after) if family_first else (after, before)
        return given, " ".join([family, *suffixes])

    words = " ".join([*parts, *suffixes]).split()
    lead = leading_capitals(" ".join(words))
    if lead and (by_capitals or len("".join(lead)) > 3):
        given, family = " ".join(words[len(lead) :]), " ".join(lead)
        return (family, given) if family_first and by_capitals else (given, family)
    if family_first != by_capitals and len(words) > 1:
        end = min(len(list(takewhile(_PARTICLE.fullmatch, words))) + 1, len(words) - 1)
        return " ".join(words[end:]), " ".join(words[:end])
    start = _start_of_family_name(words)
    return " ".join(words[:start]), " ".join(words[start:])


def _start_of_family_name(words: list[str]) -> int:
    last = len(words) - (2 if words and is_suffix(words[-1]) else 1)
    for at in range(1, last):
        in_capitals = all(map(_in_capitals, words[at:])) and not words[0].isupper()
        if in_capitals or _PARTICLE.fullmatch(words[at]):
            return at
    return max(last, 1)
