"""An answer makes the claim that any product does. Running out of time makes this one."""

from typing import TypedDict

from games.rules.claims import ClaimKind
from games.rules.meanings import Product, Subject
from games.rules.verdicts import OwnMistake, Shows


class UnfinishedDetail(TypedDict):
    one: int
    other: int
    typed: int | None


OUT_OF_TIME = OwnMistake("out_of_time", Subject.TIMES_TABLES, Shows.SLOWNESS)
UNFINISHED = ClaimKind(
    name="unfinished_product",
    detail=UnfinishedDetail,
    means=lambda detail, _: Product(detail["one"], detail["other"], detail["typed"] or 0),
    phrase="games/tables_check/claims/unfinished_product.html",
    usual_times=(None, 6000),
)
