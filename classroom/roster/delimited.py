"""Splits CSV, TSV and pasted text into cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from classroom.limits import MAX_LIST_COLUMNS, MAX_LIST_ROWS
from classroom.roster import headings
from classroom.roster.sheets import TOP_ROWS, Sheet, filled_rows, too_many_rows

# In order of trust: a comma can be part of a name, and a tab cannot.
_SEPARATORS = "\t;|,"
_SEP_LINE = re.compile(r'\A"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_GAP = re.compile(" {2,}")
# Empty rows and cells of several lines do not count as rows, within reason.
_MOST_LINES = 10 * MAX_LIST_ROWS
_LONGEST_LINE = 40 * MAX_LIST_COLUMNS


def read_sheet(text: str, doubts: Sequence[str]) -> Sheet:
    text = text.lstrip("\ufeff").rstrip("\0\x1a\r\n ,;\t").replace("\r\n", "\n")
    if text.count("\n") + text.count("\r") > _MOST_LINES:
        raise too_many_rows()
    text = _LINE_END.sub("\n", text)
    stated = _SEP_LINE.match(text)
    lines = [
        line[:_LONGEST_LINE] + "\n" for line in _SEP_LINE.sub("", text).split("\n", _MOST_LINES)
    ]
    top = list(islice((line for line in lines if line.strip()), 2 * TOP_ROWS))

    separator = stated[1] if stated and stated[1] in _SEPARATORS else _find_separator(top)
    if not _known_headings(top, separator) and _known_headings(_with_tabs(top), "\t") > 1:
        lines, separator = _with_tabs(lines), "\t"
    rows = filled_rows(enumerate(_records(lines, separator), start=1))
    commas = separator == ","
    spaced = commas and text.count(", ") * 2 >= text.count(",")
    return Sheet(rows, split_at_commas=commas, spaces_follow_commas=spaced, doubts=doubts)


def _with_tabs(lines: Sequence[str]) -> list[str]:
    """Columns that are lined up with spaces, as in a printout."""
    return [_GAP.sub("\t", line.strip()) + "\n" for line in lines]


def _find_separator(lines: Sequence[str]) -> str:
    best = max(_SEPARATORS, key=lambda separator: _known_headings(lines, separator))
    if _known_headings(lines, best) > 1:
        return best
    for separator in _SEPARATORS:
        split = sum(len(record) > 1 for record in _records(lines, separator))
        if split and (separator == "\t" or split * 3 >= len(lines)):
            return separator
    return ","


def _known_headings(lines: Sequence[str], separator: str) -> int:
    records = _records(lines, separator)
    return max((headings.count_known(record[:MAX_LIST_COLUMNS]) for record in records), default=0)


def _records(lines: Sequence[str], separator: str) -> Iterator[list[str]]:
    """As `csv.reader`, except that a stray quote does not swallow the rows below it."""
    done = 0
    while done < len(lines):
        start = done
        rest = (lines[at] for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for record in reader:
                done = start + reader.line_num
                yield record
        except csv.Error:
            line = lines[done].replace('"', "") if lines[done].count('"') % 2 else lines[done]
            yield next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            done += 1
