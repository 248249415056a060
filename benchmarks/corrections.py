"""How often a correction starts from facts that a simulated child really knows."""

import argparse
import json
from datetime import UTC, datetime, timedelta
from itertools import combinations_with_replacement, product
from statistics import fmean

from analytics.learning.learn import learn
from analytics.learning.mastery import Mastery
from analytics.learning.record import Learner
from games.questions.kinds import FindProduct
from games.questions.simulated_answers import simulated_answer
from games.rules.dice import Dice
from games.rules.splits import Chance, best_split, nothing_known
from games.rules.times_tables import TIMES_TABLES
from games.simulation.child import SimulatedChild

FACTS = list(product(TIMES_TABLES, repeat=2))
ANSWERS = (20, 100)
START = datetime(2030, 9, 2, 9, tzinfo=UTC)


def beginner(seed: str) -> SimulatedChild:
    """Knows the 2s, 5s and 10s, and nothing else."""
    facts = combinations_with_replacement(TIMES_TABLES, 2)
    gaps = frozenset(fact for fact in facts if not {2, 5, 10} & set(fact))
    return SimulatedChild(seed=seed, gaps=gaps, careless=3)


def patchy(seed: str) -> SimulatedChild:
    """Knows a third of four tables, which may be any four, and most of the rest."""
    weak = Dice(seed, "weak").shuffled(TIMES_TABLES)[:4]
    return SimulatedChild(seed=seed, weak_tables=weak, weak_known=33, known=90, careless=3)


def as_reported(child: SimulatedChild, answers: int) -> Chance:
    """What the model makes of so many questions, drawn by lot, at twenty a day."""
    learner, dice, now = Learner(), Dice(child.seed, "answers"), START
    for number in range(answers):
        question, now = FindProduct(*dice.pick(FACTS)), START + timedelta(days=number // 20)
        learn(learner, [question.claim(simulated_answer(child, question, dice))], [number], now)
    mastery = Mastery(learner, now)
    return lambda one, other: mastery.fact(one, other).mean


def share_from_known(child: SimulatedChild, chance: Chance) -> float:
    """Of the facts that the child lacks, the share whose split has both parts known."""
    splits = (best_split(a, b, chance) for a, b in FACTS if not child.knows_fact(a, b))
    return fmean(
        all(part == 1 or child.knows_fact(part, split.size) for part, _ in split.parts)
        for split in splits
    )


def measure(children: list[SimulatedChild]) -> dict[str, float]:
    shares = {"same_for_all": [share_from_known(child, nothing_known) for child in children]}
    for answers in ANSWERS:
        shares[f"after_{answers}"] = [
            share_from_known(child, as_reported(child, answers)) for child in children
        ]
    shares["if_all_were_seen"] = [share_from_known(child, child.knows_fact) for child in children]
    return {name: round(fmean(each), 2) for name, each in shares.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=40, help="of each kind")
    seeds = [f"child {number}" for number in range(parser.parse_args().children)]
    kinds = {"beginner": beginner, "patchy": patchy}
    print(json.dumps({name: measure(list(map(kind, seeds))) for name, kind in kinds.items()}))


if __name__ == "__main__":
    main()
