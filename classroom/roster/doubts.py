"""Why a teacher should look twice at a row."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.roster import names, notes
from classroom.roster.names import ListedChild

_PUNCTUATION = " '’‘`\xb4.-\u2010·・\u200c\u200d"
_JOINED = re.compile(r" (?:and|et|und) ")


class Style(NamedTuple):
    """How most of a list's names are written. One that is written otherwise is in doubt."""

    capitals_first: bool
    # Without headings that we know, one that we do not know may be among the names.
    may_hide_a_heading: bool
    has_capitals: bool
    has_commas: bool

    @classmethod
    def of(cls, cells: Sequence[str], has_headings: bool) -> "Style":
        written = [notes.part(cell).name for cell in cells]
        whole = [name for name in written if " " in name]
        return cls(
            capitals_first=names.capitals_come_first(whole),
            may_hide_a_heading=not has_headings and len(whole) * 2 > len(written),
            has_capitals=sum(name.split()[-1][0].isupper() for name in whole) * 2 > len(whole),
            has_commas=sum("," in name for name in whole) * 2 > len(whole),
        )


def about_letters(child: ListedChild) -> str:
    name = child.full_name
    if "\ufffd" in name or "?" in name:
        return _("A letter was lost when the file was saved.")
    if any(unicodedata.category(each)[0] not in "LM" and each not in _PUNCTUATION for each in name):
        return _("This has digits or signs in it, which is unusual in a name.")
    if re.search("[ÃÄÅÐÑ][^\\x00-\\x7f]", name) and not name.isupper():
        return _("An accent may have been garbled.")
    return ""


def about_columns(child: ListedChild, has_given_name: bool) -> str:
    if notes.is_phrase(child.given_name) or notes.is_phrase(child.family_name):
        return _("This may have a note in it.")
    if child.family_name:
        return ""
    if not has_given_name:
        return _("There is no given name, so classmates will see the family name.")
    if " " in child.given_name:
        return _("All of this is read as the given name, which classmates will see.")
    return ""


def about_whole_name(written: str, child: ListedChild, style: Style) -> str:
    words = written.split()
    if _JOINED.search(written) or (len(words) > 3 and not names.has_particle(written)):
        return _("This may be several children, or more than a name.")
    if style.may_hide_a_heading and len(words) == 1:
        return _("This is one word among whole names. It may be a heading.")
    if style.has_capitals and words[-1].islower():
        return _("This is not written like the other names. It may be a heading or a note.")
    if len(words) > 1 and _is_in_another_order(written, style):
        return _("This is not written like the other names. Check which is the family name.")
    is_marked = "," in written or names.leading_capitals(written) or child.family_name[1:].isupper()
    if child.family_name and " " in child.given_name and not is_marked:
        return _("Check where the family name begins: classmates see all of the given name.")
    return ""


def _is_in_another_order(written: str, style: Style) -> bool:
    if "," in written or style.has_commas:
        return ("," in written) != style.has_commas
    return bool(names.leading_capitals(written)) != style.capitals_first
