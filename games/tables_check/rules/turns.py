"""One try at each question, in order. The child's own device keeps the time."""

from collections import Counter

from games.questions.kinds import FindProduct
from games.rules.claims import Claim
from games.rules.dice import Dice
from games.rules.protocol import IllegalMove, Outcome, Setup, Standing
from games.rules.verdicts import Verdict
from games.tables_check.rules import paper
from games.tables_check.rules.claim_kinds import OUT_OF_TIME, UNFINISHED
from games.tables_check.rules.paper import PRACTICE, QUESTIONS
from games.tables_check.rules.state import HouseRules, Move, State, View


def start(setup: Setup[HouseRules]) -> State:
    dice = Dice(setup.seed, "paper")
    return State((*paper.practice(dice), *paper.draw(dice)))


def apply(state: State, seat: int, move: Move) -> Outcome[State]:
    if seat not in standing(state).due:
        raise IllegalMove("not_your_turn")
    if move.action == "pass":
        return Outcome(State(state.facts, (*state.given, None)))
    question, given = FindProduct(*state.facts[len(state.given)]), move.given
    if given not in question.allowed_answers and (given, move.action) != (None, "time_up"):
        raise IllegalMove("no_answer")
    claims = () if len(state.given) < PRACTICE else (_claim(question, move),)
    return Outcome(State(state.facts, (*state.given, given)), claims)


def _claim(question: FindProduct, move: Move) -> Claim:
    """A whole answer counts with or without Enter. Half of one shows only that time ran out."""
    product, given = question.one * question.other, move.given
    if given is not None and (move.action == "answer" or len(str(given)) >= len(str(product))):
        return question.claim(given)
    return UNFINISHED.claim(
        {"one": question.one, "other": question.other, "typed": given},
        verdict=Verdict(OUT_OF_TIME.name),
        question=question.claim(product).question,
        answer="" if given is None else str(given),
        expected=str(product),
        times_table=question.one,
    )


def standing(state: State) -> Standing:
    left = len(state.facts) - len(state.given)
    return Standing(
        due=frozenset([0] if left else []),
        turn=len(state.given) + 1,
        first_seat=0,
        cards_left=(left,),
        wrong_tries=(0,),
        winners=() if left else (0,),
    )


def view(state: State, seat: int) -> View:
    done = len(state.given)
    if done < len(state.facts):
        is_practice = done < PRACTICE
        return View(
            question=FindProduct(*state.facts[done]),
            is_practice=is_practice,
            number=done + 1 - (0 if is_practice else PRACTICE),
            total=PRACTICE if is_practice else QUESTIONS,
        )
    marked = zip(state.facts[PRACTICE:], state.given[PRACTICE:], strict=True)
    missed = tuple(
        FindProduct(one, other) for (one, other), given in marked if given != one * other
    )
    return View(
        question=None,
        is_practice=False,
        number=QUESTIONS,
        total=QUESTIONS,
        score=QUESTIONS - len(missed),
        missed=missed,
    )


def every_card(state: State) -> Counter[str]:
    drawn = state.facts[PRACTICE:]
    undrawn = (fact for fact in paper.FACTS if fact not in drawn)
    return Counter(FindProduct(*fact).card for fact in (*drawn, *undrawn))
