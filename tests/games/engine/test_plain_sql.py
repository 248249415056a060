"""The writer's own SQL reads and writes exactly what the ORM would."""

from datetime import datetime
from operator import attrgetter
from zoneinfo import ZoneInfo

import pytest
from django.forms.models import model_to_dict

from classroom import sql
from games.engine.seats import SeatedChild
from games.engine.snapshot import Snapshot
from games.models import Game, Move
from games.rules.protocol import BotLevel
from tests import factories


@pytest.mark.parametrize("lock", [False, True])
def test_a_snapshot_holds_what_the_orm_reads(ada, lock):
    ada.no_timers = True
    ada.save()
    game = factories.make_game(BotLevel.EASY, ada)

    snapshot = Snapshot.load(game.pk, lock=lock)

    assert model_to_dict(snapshot.game) == model_to_dict(Game.objects.get())
    for seated, seat in zip(snapshot.seats, game.seats.all(), strict=True):
        names = ["pk", "game_id", "number", "bot_level", "left", "voided", "seen_at", "student_id"]
        assert attrgetter(*names)(seated) == attrgetter(*names)(seat)
    assert snapshot.seats[0].student is None
    assert snapshot.seats[1].student == (*attrgetter(*SeatedChild._fields[:-1])(ada), "")


def test_an_inserted_row_reads_back_the_same_with_the_defaults(game, ada):
    given = {"game_id": game.pk, "sequence": 9, "seat": 0, "prompt": 1}
    given |= {"data": {"total": "'; -- 100% ½"}, "created_at": game.created_at}

    pk = sql.insert(Move, **given)

    assert model_to_dict(Move.objects.get(pk=pk)) == model_to_dict(Move(pk=pk, **given))


@pytest.mark.parametrize("microsecond", [0, 120])
def test_a_time_is_stored_so_that_the_orm_finds_it(game, microsecond):
    at = datetime(2030, 6, 1, 0, 30, 0, microsecond, ZoneInfo("Europe/London"))
    sql.update(Game, game.pk, due_at=at)
    assert Game.objects.get(due_at=at).due_at == at


def test_an_update_changes_only_the_named_columns_of_one_row(game, ada, ben):
    other = factories.make_game(ada, ben)

    sql.update(Game, game.pk, paused=True)

    assert list(Game.objects.order_by("pk").values_list("pk", "paused", "voided")) == [
        (game.pk, True, False),
        (other.pk, False, False),
    ]
