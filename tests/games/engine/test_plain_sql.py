"""The writer's own SQL reads and writes exactly what the ORM would."""

import pytest
from django.forms.models import model_to_dict

from classroom import sql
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
    assert list(map(model_to_dict, snapshot.seats)) == list(map(model_to_dict, game.seats.all()))
    assert snapshot.seats[0].student is None
    assert model_to_dict(snapshot.seats[1].student) == model_to_dict(ada)


def test_an_inserted_row_reads_back_the_same(game, ada):
    data = {"total": "'; -- 100% ½"}
    move = Move(game=game, sequence=9, seat=0, prompt=1, data=data, created_at=game.created_at)

    sql.insert(move)

    assert model_to_dict(Move.objects.get(pk=move.pk)) == model_to_dict(move)


def test_an_update_changes_only_the_named_columns_of_one_row(game, ada, ben):
    other = factories.make_game(ada, ben)
    game.paused = game.voided = True

    sql.update(game, "paused")

    assert list(Game.objects.order_by("pk").values_list("pk", "paused", "voided")) == [
        (game.pk, True, False),
        (other.pk, False, False),
    ]
