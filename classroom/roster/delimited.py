"""Splits CSV, TSV and pasted text into cells."""

import csv
import re

import clevercsv
from django.utils.translation import gettext as _

from classroom.limits import MAX_LIST_COLUMNS, MAX_LIST_ROWS, Refused
from classroom.roster import headings
from classroom.roster.sheets import Sheet, filled_rows, too_many_rows

_SEP_LINE = re.compile(r'\A"?sep=."?[,;\t ]*[\r\n]+', re.IGNORECASE)
# These belong to names, as in "O'Neil, Ada", so they say nothing of how a list was saved.
_IN_NAMES = re.compile(", |'")
_SEPARATOR = re.compile("[\t;|,]")
_GAP = re.compile(" {2,}")
_SAMPLE_LENGTH = 8000
# Empty rows and cells of several lines do not count as rows, within reason.
_MOST_LINES = 10 * MAX_LIST_ROWS
_LONGEST_LINE = 40 * MAX_LIST_COLUMNS


def _is_lined_up(lines: list[str]) -> bool:
    """Whether spaces make the columns, as in a printout."""
    has_gaps = sum(
        "   " in line.strip() and not _SEPARATOR.search(line) for line in lines
    ) * 2 > len(lines)
    return has_gaps or headings.count_known(_GAP.split(lines[0])) > 1


def read_sheet(text: str) -> Sheet:
    text = _SEP_LINE.sub("", text.replace("\0", "").lstrip("\ufeff").rstrip("\x1a\r\n ,;\t"))
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise too_many_rows()
    lines = [line[:_LONGEST_LINE] + "\n" for line in text.splitlines()]
    if lines and _is_lined_up(lines):
        lines = [_GAP.sub("\t", line.strip(" ")) for line in lines]

    sample = _IN_NAMES.sub("", "".join(lines)[:_SAMPLE_LENGTH])
    dialect = clevercsv.Sniffer().sniff(sample, delimiters="\t;|,")
    separator = (dialect and dialect.delimiter) or ","
    has_stray_quote = dialect and not dialect.quotechar and '"' in sample
    records = csv.reader(
        lines,
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if has_stray_quote else csv.QUOTE_MINIMAL,
    )
    try:
        rows = filled_rows(enumerate(records, start=1))
    except csv.Error:
        raise Refused(
            _("A quotation mark above line %d is never closed. Remove it, and try again.")
            % records.line_num
        ) from None
    commas = separator == ","
    return Sheet(
        rows,
        split_at_commas=commas,
        spaces_follow_commas=commas and text.count(", ") * 2 >= text.count(","),
    )
