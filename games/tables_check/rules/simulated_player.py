from games.questions.simulated_answers import simulated_answer
from games.rules.dice import Dice
from games.rules.protocol import BotLevel
from games.simulation.child import SimulatedChild
from games.tables_check.rules.state import Move, View

# In percent: how often a child who does not know a fact is still working it out at the end.
RUNS_OUT = 50


def bot_move(view: View, level: BotLevel, dice: Dice) -> Move:
    assert view.question
    return Move("answer", view.question.one * view.question.other)


def simulated_move(child: SimulatedChild, view: View, dice: Dice) -> Move:
    assert view.question
    if not child.knows_fact(view.question.one, view.question.other) and dice.percent(RUNS_OUT):
        return Move("time_up")
    return Move("answer", simulated_answer(child, view.question, dice))
