"""One try at each question, in order."""

from collections import Counter
from dataclasses import replace

from games.questions.cards import is_spare
from games.questions.kinds import Question
from games.questions.simulated_answers import simulated_answer
from games.quick_check.rules.pacing import paced
from games.quick_check.rules.state import Feedback, HouseRules, Move, State, View
from games.rules.dice import Dice
from games.rules.protocol import BotLevel, IllegalMove, Outcome, Setup, Standing
from games.simulation.child import SimulatedChild


def start(setup: Setup[HouseRules]) -> State:
    # Not shuffled: whoever chose the questions also chose their order.
    planned = tuple(card for card in setup.deck if not is_spare(card))
    return State(planned, spare=tuple(filter(is_spare, setup.deck)))


def apply(state: State, seat: int, move: Move) -> Outcome[State]:
    outcome = apply_as_planned(state, seat, move)
    return replace(outcome, state=paced(outcome.state))


def apply_as_planned(state: State, seat: int, move: Move) -> Outcome[State]:
    if seat not in standing(state).due:
        raise IllegalMove("not_your_turn")
    if move.action == "pass":
        return Outcome(replace(state, given=(*state.given, None)))
    question = state.question(len(state.given))
    if move.given is None or move.given not in question.allowed_answers:
        raise IllegalMove("no_answer")
    return Outcome(replace(state, given=(*state.given, move.given)), (question.claim(move.given),))


def standing(state: State) -> Standing:
    left = len(state.questions) - len(state.given)
    return Standing(
        due=frozenset([0] if left else []),
        turn=len(state.given) + 1,
        first_seat=0,
        cards_left=(left,),
        wrong_tries=(0,),
        # Finishing is winning, whatever the answers were.
        winners=() if left else (0,),
    )


def view(state: State, seat: int) -> View:
    done = len(state.given)
    return View(
        question=state.question(done) if done < len(state.questions) else None,
        done=done,
        total=len(state.questions),
        right=sum(state.rights),
        last=_feedback(state.question(done - 1), state.given[-1]) if done else None,
    )


def every_card(state: State) -> Counter[str]:
    return Counter((*state.questions, *state.spare, *state.dropped))


def bot_move(view: View, level: BotLevel, dice: Dice) -> Move:
    if view.question is None:
        return Move("pass")
    return Move("answer", dice.pick(view.question.right_answers))


def simulated_move(child: SimulatedChild, view: View, dice: Dice) -> Move:
    if view.question is None:
        return Move("pass")
    return Move("answer", simulated_answer(child, view.question, dice))


def stand_in_move(view: View, dice: Dice) -> Move:
    """Passes, so that a child is never shown as right or wrong on an answer that is not theirs."""
    return Move("pass")


def _feedback(question: Question, given: int | None) -> Feedback:
    answers = question.right_answers
    return Feedback(
        question=question,
        given=given,
        right_answers=answers,
        right=given in answers,
        mistake=None if given is None else question.claim(given).verdict.mistake,
    )
