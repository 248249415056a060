"""The fractions that a claim says are equivalent."""

from games.rules.meanings import Equivalents, JudgedPair, Meaning, MissingNumerator, Pair


def fractions_compared(meaning: Meaning) -> tuple[Pair, ...]:
    """The one that sets the family comes first. Empty for a claim about anything else."""
    if isinstance(meaning, MissingNumerator):
        return meaning.fraction, (meaning.given, meaning.bottom)
    return meaning.fractions if isinstance(meaning, Equivalents | JudgedPair) else ()
