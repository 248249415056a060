"""A child's pages are wholly in their language, and nobody else's are changed by it."""

import re
from contextlib import suppress
from datetime import date
from html.parser import HTMLParser

import pytest
from django.urls import reverse

from classroom.languages import OTHERS, in_language
from classroom.models import Student
from games import catalogue
from games.engine import boards
from games.engine.players import BOT_NAMES
from games.engine.refusals import MoveRefused
from games.engine.snapshot import Snapshot
from games.engine.stored import to_json
from games.lessons import controls, seating
from games.models import Lesson
from games.rules.dice import Dice
from games.rules.protocol import BotLevel
from games.templatetags.days import day_in_full
from tests import factories
from tests.routes import ALLOWED, make_school

NAMES = {"Cardinal", "Ada", "Ben", "Philippa", "Quentin", "Rosalind", *BOT_NAMES}
TITLES = {"Kestrels", "Year", "Practice", seating.group_name(0)}
KEYS = {"Enter", "Esc", "Backspace"}
SPOKEN = {"alt", "aria-label", "placeholder", "title"}
SHAPES = {"svg", "g", "circle", "ellipse", "image", "line", "path", "polygon", "rect", "text"}


class Page(HTMLParser):
    """What can be read or heard, and the attributes whose numbers a browser must understand."""

    def __init__(self, html):
        super().__init__()
        self.words, self.measures = [], []
        # The languages are offered under their own names.
        self.feed(re.sub(r'<a [^>]*lang="\w+">.*?</a>', "", html))

    def handle_starttag(self, tag, attrs):
        for name, value in attrs:
            if name in SPOKEN:
                self.words.append(value)
            elif tag in SHAPES or name == "style":
                self.measures.append((tag, name, value))

    def handle_data(self, data):
        # A script fills in a gap such as {card}.
        self.words.append(re.sub(r"\{\w+\}", "", data))

    @property
    def english(self):
        return set(re.findall("[A-Za-z]{2,}", " ".join(self.words))) - NAMES - TITLES - KEYS


def pages_of(person, school, names):
    client = factories.client_for(person)
    responses = {name: client.get(school.url(name)) for name in names}
    return {name: Page(each.text) for name, each in responses.items() if each.status_code == 200}


def test_a_childs_pages_hold_no_english(db):
    school = make_school()
    Student.objects.update(language="ar")
    child, sharers = school.people["student"], school.people["shared device"]
    own = [name for name, roles in ALLOWED.items() if "student" in roles]
    # Until a child has said who they are, the address gives the language.
    own = [name for name in own if not name.startswith("classroom:")]
    pages = pages_of(child, school, own)
    controls.end(Lesson.objects.get())
    pages |= pages_of(child, school, [name for name in own if name not in pages])
    shared = [name for name, roles in ALLOWED.items() if roles == {"shared device"}]
    pages |= pages_of(sharers, school, [*shared, "games:how_to_play", "games:guide"])

    assert {f"games:{name}" for name in ("home", "play", "guide", "together")} <= set(pages)
    assert {name: page.english for name, page in pages.items() if page.english} == {}


def test_signing_in_holds_no_english(client, school_class, ada):
    Student.objects.update(language="ar")
    join = f"{reverse('classroom:join')}?language=ar"
    code = client.get(join)
    names = client.post(join, {"code": school_class.code}, follow=True)
    secret = client.get(reverse("classroom:join_secret", args=[ada.pk]))
    assert "Ada" in names.text
    assert "Ada" in secret.text
    card = client.get(f"{reverse('classroom:card')}?language=ar")
    assert [Page(page.text).english for page in (code, names, secret, card)] == [set()] * 4


@pytest.mark.parametrize(
    ("language", "written"),
    [("", "Tuesday 29 December"), ("es", "martes 29 de diciembre"), ("pl", "wtorek 29 grudnia")],
)
def test_a_day_is_written_as_its_language_writes_it(language, written):
    with in_language(language):
        assert day_in_full(date(2026, 12, 29)).lower() == written.lower()


def positions(game, child):
    """A weak player's game, with a hint now and then."""
    snapshot = Snapshot.load(game.pk)
    while snapshot.due:
        yield snapshot
        seat, dice = snapshot.seats[min(snapshot.due)], Dice("test", snapshot.game.sequence)
        if seat.student == child and dice.percent(30):
            with suppress(MoveRefused):
                snapshot = factories.make_move(game, child, {"action": "hint"})
                continue
        view = snapshot.rules.view(snapshot.state, seat.number)
        move = snapshot.rules.bot_move(view, BotLevel.EASY, dice)
        snapshot = factories.make_move(game, seat.student, to_json(move))
    yield snapshot


def board_in(language, snapshot):
    seat = snapshot.seats[0]
    seat.language = language
    return Page(boards.render(snapshot, seat))


@pytest.mark.parametrize("name", catalogue.entries())
def test_boards_hold_no_english_and_are_drawn_alike_in_every_language(ada, ben, name):
    players = [ada] if catalogue.entries()[name].played_alone else [ada, ben]
    house_rules = {"rounds": 1, "scoring_method": 2} if name == "equivalence" else {}
    game = factories.make_game(*players, rules_name=name, house_rules=house_rules)
    seen = set()
    for snapshot in positions(game, ada):
        in_arabic = board_in("ar", snapshot)
        assert not in_arabic.english
        # A decimal comma would spoil a picture. Most pictures stay for many moves.
        if not seen.issuperset(in_arabic.measures):
            seen.update(in_arabic.measures)
            in_english = board_in("", snapshot).measures
            assert all(board_in(each, snapshot).measures == in_english for each in OTHERS)


@pytest.mark.parametrize("language", OTHERS)
def test_pictures_on_pages_have_the_same_numbers_as_in_english(ada, language):
    client = factories.client_for(ada)
    rules = [reverse("games:how_to_play", args=[name]) for name in ("equivalence", "factor_match")]
    urls = [*rules, reverse("analytics:my_progress")]
    in_english = [Page(client.get(url).text).measures for url in urls]
    assert re.search(r"\d\.\d", str(in_english))
    Student.objects.update(language=language)
    assert [Page(client.get(url).text).measures for url in urls] == in_english


def test_a_teachers_page_is_in_english_after_a_childs(teacher, ada):
    Student.objects.update(language="ar")
    game = factories.make_game(ada, rules_name="quick_check")
    factories.play_out(game)
    replay = reverse("games:replay", args=[game.pk])

    assert '<html lang="ar" dir="rtl"' in factories.client_for(ada).get(replay).text
    page = factories.client_for(teacher).get(replay).text
    assert '<html lang="en-gb" dir="ltr"' in page
    assert not re.search("[\u0600-\u06ff]", page)


def test_one_print_run_has_each_familys_language(teacher, school_class, ada, ben):
    Student.objects.filter(pk=ada.pk).update(parents_language="ar")
    Student.objects.filter(pk=ben.pk).update(language="ar")
    url = reverse("analytics:parents_pages", args=[school_class.pk])
    frame, adas, bens = factories.client_for(teacher).get(url).text.split("<article")

    assert "Print all 2 pages" in frame
    assert 'lang="ar" dir="rtl"' in adas
    assert not Page(f"<article{adas}").english
    assert 'lang="en-gb" dir="ltr"' in bens
    assert "Five minutes at home" in bens
