"""A scene of a guide, drawn by the templates that draw a real game."""

import msgspec
from django.utils.translation import get_language, gettext

from games import catalogue
from games.engine.boards import framed
from games.engine.parts import draw
from games.engine.players import BOT_NAMES, Player
from games.engine.sight import Sight
from games.engine.stored import to_json
from games.guide.scenes import Scene
from games.guide.steps import BOT, CHILD
from games.models import Game

# The page takes a board only if its number is higher than the last, and names that number with
# each move. So the number is (answers so far) × MOST_STEPS + (the step's place).
MOST_STEPS = 100


def render(scene: Scene, answers: int = 0) -> str:
    rules, step = scene.rules, scene.step
    standing = rules.standing(scene.state)
    players = [
        Player(
            number=seat,
            name=name,
            is_bot=seat == BOT,
            is_away=False,
            is_due=seat in standing.due,
            cards_left=standing.cards_left[seat],
            won=seat in standing.winners,
            is_me=seat == CHILD,
        )
        for seat, name in ((CHILD, gettext("You")), (BOT, BOT_NAMES[0]))
    ]
    language, my_turn = get_language(), step.asks is not None
    view = rules.view(scene.state, CHILD)
    sight = Sight(rules.name, language, view, standing.turn, CHILD, players, my_turn)
    context = {
        "game": catalogue.entries()[rules.name].draw_board(sight),
        "picture": step.picture and f"games/{rules.name}/pictures/{step.picture}.html",
        "scene": scene,
        "asks": msgspec.json.encode(to_json(step.asks)).decode(),
    }
    number = answers * MOST_STEPS + scene.place
    return framed(
        language,
        [player.as_html(language) for player in players],
        draw("games/guide/board.html", context),
        sequence=number,
        prompt=number,
        status=Game.Status.PLAYING,
        my_turn=my_turn,
    )
