"""Parts a name from what is written round it. A note may be about a child's needs: none is kept."""

import re
from typing import NamedTuple

_NUMBERING = re.compile(
    r"""^(?: (?:\#|n[or°º]\.?\ ?)?[(\[]?\d{1,3}(?:\ ?[-–—.:)\]/°º]+\ ?|\ )
           | \(?(?:[a-z]|[ivx]{2,5})[.)]\ (?=(?-i:[^a-z])\S*\ ) | \(?[a-z]\)\ ?
           | \[[ x]?\]\ ? | [-–—*+>]+\ ? | [•·▪■□☐☑✓✔◦●○➢►\uf0a7\uf0b7]\ ?
        )(?=[^\W\d]|["“])""",
    re.VERBOSE | re.IGNORECASE,
)
_ID = re.compile(r"(\S+ .+?)(?: -)? \(?([A-Za-z]{0,4}\d{3,}[A-Za-z]?)\)?")
_ADDRESS = re.compile(r"(?: -)?(?: ?[<(]| )[^ @<(]+@[^ @]+\.\w.*")
_BRACKETS = re.compile(r"(?<=.)[(\[\uff08][^)\]\uff09]*[)\]\uff09]?")
_NOTE = re.compile(
    r"""(?: \ [-–—=/|]+\ ? | [-–]\  | — | [:;] | \ ?[*†] | \ \#
          | ,?\ (?i:(?:year|yr|class|grade|room|group|set|age|dob)\ )?\S*\d
          | ,?\ (?i:class|group|set|house)\ \w
          | [-,]?[- ](?:SEND?|EAL|ESL|ELL|EHCP|IEP|FSM|PP|ADHD|ASD|G&T)\b
          | ,?\ (?i:dyslexi|dyscalculi|dyspraxi|autis[mt]|allerg|asthma|absent\b)
        ).*""",
    re.VERBOSE,
)
# After two words with capitals, as in "Ada Lovelace sits at the front" and "Ada Lovelace F".
_SMALL_WORDS = re.compile(r"(\S+ .*?),?((?: [a-z]\S+)+| [MF])")


class Written(NamedTuple):
    name: str
    school_id: str = ""
    # What followed the name: only for telling an adult from a child.
    note: str = ""


def without_numbering(text: str) -> str:
    return _NUMBERING.sub("", text)


def is_note(cell: str) -> bool:
    """Whether the cell would be left out, if it followed a name."""
    return is_phrase(cell) or part(f"Given Family {cell}").name == "Given Family"


def is_phrase(text: str) -> bool:
    """As "Hearing aid": a name that begins with a capital has one on its last word too."""
    return text[:1].isupper() and text.rpartition(" ")[2].islower()


def part(text: str) -> Written:
    if text.startswith("="):
        # A formula is shown whole, so that the teacher can see what went wrong.
        return Written(text)
    text = _ADDRESS.sub("", without_numbering(text))
    with_id = _ID.fullmatch(text)
    text, school_id = with_id.groups() if with_id else (text, "")
    notes = _BRACKETS.findall(text)
    name = " ".join(_BRACKETS.sub(" ", text).split())
    # Where a school calls children "Student 7", the number is part of the name.
    if not re.fullmatch(r"\S+ \d+", name) and (note := _NOTE.search(name, 1)):
        name = name[: note.start()]
        notes.append(note[0])
    small = _SMALL_WORDS.fullmatch(name)
    if small and all(word[0].isupper() for word in small[1].split()[-2:]):
        name = small[1]
        notes.append(small[2])
    return Written(name.strip(' ,"'), school_id, " ".join(notes))
