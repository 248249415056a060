"""Every word that a child or parent can read is in every catalogue, with its gaps intact."""

import re

import polib
import pytest

from classroom.languages import OTHERS
from scripts.translations import catalogue, words_in_use
from tests import needs

GAP = re.compile(r"%\(\w+\)[sd]|%[sd%]|\{\w+\}|</?\w+[^>]*>")

pytestmark = pytest.mark.parametrize("language", OTHERS)


@pytest.fixture(scope="module")
def wanted():
    needs.program("gettext", "xgettext")
    return {(entry.msgctxt, entry.msgid) for entry in words_in_use()}


def test_no_string_is_missing(wanted, language):
    words = polib.pofile(catalogue(language))
    assert {(entry.msgctxt, entry.msgid) for entry in words.translated_entries()} == wanted


def test_no_placeholder_or_tag_is_broken_and_every_plural_has_its_forms(language):
    words = polib.pofile(catalogue(language))
    forms = int(re.search(r"nplurals=(\d)", words.metadata["Plural-Forms"])[1])
    for entry in words:
        english = set(GAP.findall(entry.msgid + entry.msgid_plural))
        if not entry.msgid_plural:
            assert set(GAP.findall(entry.msgstr)) == english, entry.msgid
            continue
        assert sorted(entry.msgstr_plural) == list(range(forms)), entry.msgid
        # A form for one or two may say its number in words, but the last has every gap.
        assert set(GAP.findall(entry.msgstr_plural[forms - 1])) == set(
            GAP.findall(entry.msgid_plural)
        ), entry.msgid
        assert all(set(GAP.findall(form)) <= english for form in entry.msgstr_plural.values()), (
            entry.msgid
        )
    for entry in words:
        for text in (entry.msgstr, *entry.msgstr_plural.values()):
            assert "%" not in GAP.sub("", text), entry.msgid
