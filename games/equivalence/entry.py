from django.utils.translation import gettext_lazy as _

from games.entry import Entry
from games.equivalence.board import draw_board
from games.equivalence.form import READY_DECKS, HouseRulesForm
from games.equivalence.guide import GUIDE
from games.equivalence.rules import VERSIONS
from games.rules.meanings import Subject

ENTRY = Entry(
    versions=VERSIONS,
    title=_("The Equivalence Game"),
    blurb=_("Make fractions from your cards, and lay them in strings and runs."),
    house_rules_form=HouseRulesForm,
    draw_board=draw_board,
    subject=Subject.FRACTIONS,
    has_deck=True,
    ready_decks=READY_DECKS,
    has_rules_page=True,
    guide=GUIDE,
    house_rules_for_adding={"scoring_method": 2},
    house_rules_for_runs={"run_patterns": "dealt"},
)
