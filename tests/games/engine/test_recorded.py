"""Games as an earlier release stored them. Never edit these files: schools hold games like them.

If a change to the rules fails here, old games would replay wrongly. Keep the old behaviour for
the old `rules_version`, and record a game for the new one.
"""

import json
from pathlib import Path

import pytest

from games import catalogue
from games.engine.stored import from_json
from games.rules.protocol import Setup

RECORDED = sorted(Path(__file__).with_name("recorded").glob("*.json"))


def test_the_current_version_of_every_game_is_recorded():
    current = {f"{name}-{entry.rules.version}" for name, entry in catalogue.entries().items()}

    assert current <= {file.stem for file in RECORDED}


@pytest.mark.parametrize("file", RECORDED, ids=lambda file: file.stem)
def test_a_stored_game_still_replays_to_the_same_states_and_verdicts(file):
    name, version = file.stem.split("-")
    rules = catalogue.rules(name, int(version))
    game = json.loads(file.read_text())
    states = [rules.start(from_json(game["setup"], Setup[rules.house_rules_type]))]

    for seat, move, verdicts in game["moves"]:
        outcome = rules.apply(states[-1], seat, from_json(move, rules.move_type))
        states.append(outcome.state)
        made = [f"{claim.kind} {claim.verdict.mistake or ''}".strip() for claim in outcome.claims]
        assert made == verdicts

    assert states[len(game["moves"]) // 2] == from_json(game["halfway"], rules.state_type)
    assert states[-1] == from_json(game["end"], rules.state_type)
