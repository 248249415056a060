"""A scene of a guide, drawn by the templates that draw a real game."""

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import gettext

from games.engine.boards import BOT_NAMES, Player
from games.engine.parts import part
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
    number = answers * MOST_STEPS + scene.place
    context = {
        "sequence": number,
        "prompt": number,
        "status": Game.Status.PLAYING,
        "standing": standing,
        "view": rules.view(scene.state, CHILD),
        "my_turn": step.asks is not None,
        "replay": False,
        "me": CHILD,
        "players": players,
        "badges": mark_safe("".join(part("games/play/player.html", player=p) for p in players)),
        "board_template": "games/guide/board.html",
        "game_board": f"games/{rules.name}/board.html",
        "picture": step.picture and f"games/{rules.name}/pictures/{step.picture}.html",
        "scene": scene,
        "asks": msgspec.json.encode(to_json(step.asks)).decode(),
    }
    return render_to_string("games/play/board.html", context)
