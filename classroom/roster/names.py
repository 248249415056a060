"""A child's name, as lists write it."""

import re
import unicodedata
from dataclasses import dataclass

# Words with which a family name can begin.
_PARTICLE = re.compile(
    r"al|el|bin|binti|bint|ibn|d[aeiou]|d[ao]s|del|della|den|der|l[ae]|st\.?|ter|v[ao]n", re.I
)
_SUFFIX = re.compile(r"(?i:jn?r|sn?r)\.?|II|III|IV")
# Control codes and marks with no width. Joiners stay: Persian and Indic names need them.
_INVISIBLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


@dataclass(frozen=True)
class Child:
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


def split(full_name: str) -> tuple[str, str]:
    """The given and family names in `Ada Lovelace` or `Lovelace, Ada`."""
    parts = [part.strip() for part in full_name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) > 1:
        return " ".join(parts[1:]), " ".join([parts[0], *suffixes])

    words = " ".join([*parts, *suffixes]).split()
    last = len(words) - (2 if words and _SUFFIX.fullmatch(words[-1]) else 1)
    start = next((at for at in range(1, last) if _PARTICLE.fullmatch(words[at])), max(last, 1))
    return " ".join(words[:start]), " ".join(words[start:])
