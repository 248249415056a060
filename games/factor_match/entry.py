from django.utils.translation import gettext_lazy as _

from games.entry import Entry
from games.factor_match.board import draw_board
from games.factor_match.form import READY_DECKS, HouseRulesForm
from games.factor_match.guide import GUIDE
from games.factor_match.rules import VERSIONS
from games.rules.meanings import Subject

ENTRY = Entry(
    versions=VERSIONS,
    title=_("Factor Match"),
    blurb=_("Match cards by their times tables, and be first to empty your hand."),
    house_rules_form=HouseRulesForm,
    draw_board=draw_board,
    subject=Subject.TIMES_TABLES,
    has_deck=True,
    ready_decks=READY_DECKS,
    has_rules_page=True,
    guide=GUIDE,
)
