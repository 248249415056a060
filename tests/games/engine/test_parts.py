"""Pieces of a board that are drawn once."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.engine import boards, parts
from games.engine.snapshot import Snapshot
from games.waiting.group_picture import GroupPicture
from tests import factories

WAITING = "games/factor_match/parts/waiting.html"


def test_a_blank_is_text_unless_it_is_markup_already():
    name = '<b>"Zoë"</b> {{ is_next }} %(name)s \0name\0'
    as_text = parts.filled(WAITING, "en-gb", {"name": name}, is_next=False)
    as_markup = parts.filled(WAITING, "en-gb", {"name": SafeString("<b>Zoë</b>")}, is_next=False)

    assert as_text == render_to_string(WAITING, {"name": name}).strip()
    assert "<b>Zoë</b>’s turn" in as_markup


def test_a_part_is_in_the_language_that_it_is_remembered_by():
    english, french = (parts.filled(WAITING, code, {"name": "Ada"}) for code in ("en-gb", "fr"))
    assert "Ada’s turn" in english
    assert "Ada" in french
    assert "’s turn" not in french


def test_other_children_with_the_same_cards_need_no_template(school_class, monkeypatch):
    def boards_of(*names):
        game = factories.make_game(*(factories.make_student(school_class, n) for n in names))
        factories.rig(game, hands=(("25", "35"), ("121", "49")), played=("48",), pile=("4",))
        snapshot = Snapshot.load(game.pk)
        return "".join(boards.render_each(snapshot, snapshot.seats).values())

    boards_of("Ada", "Ben")
    monkeypatch.delattr(parts, "render_to_string")
    drawn = boards_of("Cleo", "Dev")

    assert "Cleo’s turn" in drawn
    assert "Ada" not in drawn


def test_a_long_lessons_picture_is_drawn_as_if_nothing_were_remembered():
    for pieces in range(12 * 15):
        context = {"pieces": pieces, "shown": pieces, "size": 12, "first": 4}
        afresh = render_to_string("games/waiting/pieces.html", context).strip()
        assert GroupPicture(pieces, size=12, first=4).as_html() == afresh
