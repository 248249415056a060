"""The numbers in a claim, read out of its `detail` (docs/log.md)."""

from games.rules.claims import Claim, Kind

# A fraction as it was laid: (top, bottom), not reduced.
Pair = tuple[int, int]


def in_table(number: int, factor: int) -> bool:
    return number % factor == 0 and number // factor <= 12


def fact_asked(claim: Claim) -> tuple[int, int]:
    """The factor and product of a completion or a missing factor."""
    product = claim.detail["card" if claim.kind == Kind.COMPLETION else "product"]
    return claim.detail["factor"], product


def fractions_summed(claim: Claim) -> list[Pair]:
    """The parts of a total that are written as fractions."""
    return [(part[0], part[1]) for part in claim.detail["parts"] if not isinstance(part, int)]


def fractions_compared(claim: Claim) -> list[Pair]:
    """The fractions whose equivalence a claim is about, the one that sets its family first."""
    detail = claim.detail
    if claim.kind == Kind.MISSING_NUMERATOR:
        laid = [detail["fraction"], (detail["given"], detail["bottom"])]
    elif claim.kind in (Kind.STRING, Kind.EQUIVALENT_OR_NOT):
        laid = detail["fractions"]
    elif claim.kind == Kind.ADDITION and detail["pattern"] is None:
        laid = [detail["existing"][0], *detail["fractions"]]
    else:
        return []
    return [(top, bottom) for top, bottom in laid]
