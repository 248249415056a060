"""What a child who is waiting for their turn can see, in terms that any question can respect."""

from dataclasses import dataclass

from games.rules.meanings import (
    JudgedPair,
    Meaning,
    MissingFactor,
    MissingNumerator,
    Pair,
    Product,
    Subject,
)


@dataclass(frozen=True, kw_only=True)
class Surroundings:
    """Built from one seat's view, so it can hold no hidden card."""

    subject: Subject
    # The numbers in the child's hand, and any that they will have to match. A question about
    # these could point to a play.
    held: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    # What has just been played, from which a question may spring.
    covered: int | None = None
    laid: tuple[Pair, ...] = ()
    # Facts, and strings of equal fractions, that are on the screen or have just left it.
    shown_facts: tuple[Pair, ...] = ()
    shown_strings: tuple[tuple[Pair, ...], ...] = ()
    # The child's turn comes after this one, in a group large enough for that to be news.
    is_next: bool = False

    def shows(self, said: Meaning) -> bool:
        """Whether the answer to a question could be read off the screen."""
        if isinstance(said, Product | MissingFactor):
            return said.fact in self.shown_facts or said.fact[::-1] in self.shown_facts
        if isinstance(said, MissingNumerator):
            return any(
                said.fraction in string and said.bottom in (bottom for _, bottom in string)
                for string in self.shown_strings
            )
        if isinstance(said, JudgedPair):
            return any(set(said.fractions) <= set(string) for string in self.shown_strings)
        return False
