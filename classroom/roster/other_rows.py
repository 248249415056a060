"""Knows the rows that stand among the children in a list, and are not children."""

import re

from classroom.roster import headings, vocabulary

_TOTAL = (
    r"(?:grand |sub)?totals?|(?:class )?average|count|sum|totaal|totale|totalt|summe|gesamt|anzahl"
    r"|effectif|razem|toplam|итого|всего|合计|合計"
)
_GROUP = (
    r"girls|boys|females?|males?|absent|present|filles|garçons|mädchen|jungen|niñas|niños"
    r"|meisjes|jongens|meninas|meninos|new (?:starters|students|pupils)|teachers?|staff|adults"
)
_TITLES = [
    rf"(?:{_TOTAL}|{_GROUP})\W*(?:$|\d)",
    r"(?:date|points|points possible|students?|pupils?|end of \w+)$",
    r"(?:\w+ (?:class|group|table|team|set|grade|girls|boys)|\d{1,2}[a-z]{1,2}|[ypk]\d\w?)$",
    r"(?:year|yr|class|grade|room|period|form|page|term|table|set|week|klasse|classe)\W*\d",
    r"(?:group|groupe|gruppe|grupo|groep|team|table|class|set) \w+$",
    r"\d+ (?:students|pupils|children|rows|records|girls|boys)\b",
    r"(?:printed|exported|generated|created|updated|report|total|number o[fn]|no\.? of)\b.* ",
    r"(?:school|class|teacher|date|subject|term|room|year)\b[^:]{0,12}:|\S+: |.*:$",
    r".*(?:\b(?:class|student|pupil) (?:list|roster|register)\b|['’]s class\b)",
    r".* (?:school|academy|primary|elementary)$",
]
_TITLE = re.compile("|".join(_TITLES), re.IGNORECASE)
_HONORIFIC = re.compile(
    r"(?:teacher|mrs?|ms|mx|miss|dr|prof|mme|mlle|madame|monsieur|herr|frau|sra?|srta|señora?|mevr|dhr|juf)"
    r"(?:\. ?| )\S",
    re.IGNORECASE,
)


def is_title(text: str) -> bool:
    """A title, a total, the name of a group, or a gradebook's row of dates or points."""
    return bool(_TITLE.match(text))


def is_adult(name: str, note: str) -> bool:
    """As in "Mrs Reed" and "Jo Reed (teacher)"."""
    return bool(_HONORIFIC.match(name)) or headings.key(note) in vocabulary.STAFF
