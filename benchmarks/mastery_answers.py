"""Reading a file of children's answers to multiplication statements."""

import csv
import re
from collections.abc import Mapping
from math import isfinite
from pathlib import Path
from typing import NamedTuple

# `response_ms` may be there too. It is never read, since speed is no part of mastery.
COLUMNS = ("student", "skill", "item", "correct", "timestamp")


class BadFile(Exception):
    """The message names the file, the line and the cause."""


class Question(NamedTuple):
    """All that a model may see of a row before predicting it."""

    student: str
    factors: tuple[int, int]
    item: str


class Answer(NamedTuple):
    question: Question
    right: bool
    seconds: float


def read_answers(path: Path) -> list[Answer]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = csv.DictReader(file, restval="")
            if missing := [name for name in COLUMNS if name not in (rows.fieldnames or ())]:
                raise BadFile(f"{path}: the first line lacks the columns {', '.join(missing)}")
            answers = [_answer(row, f"{path}, line {rows.line_num}") for row in rows]
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise BadFile(f"{path}: not a CSV file in UTF-8") from error
    if not answers:
        raise BadFile(f"{path}: there are no answers under the first line")
    return answers


def _answer(row: Mapping[str, str], where: str) -> Answer:
    student, skill, item, correct, timestamp = cells = [row[name].strip() for name in COLUMNS]
    if "" in cells:
        raise BadFile(f"{where}: {COLUMNS[cells.index('')]} is empty")
    if not (factors := re.fullmatch(r"([0-9]{1,3})x([0-9]{1,3})", skill)):
        raise BadFile(f"{where}: skill must be a fact such as 6x7, not {skill!r}")
    if correct not in ("0", "1"):
        raise BadFile(f"{where}: correct must be 0 or 1, not {correct!r}")
    if (seconds := _number(timestamp)) is None:
        raise BadFile(f"{where}: timestamp must be a number of seconds, not {timestamp!r}")
    question = Question(student, (int(factors[1]), int(factors[2])), item)
    return Answer(question, correct == "1", seconds)


def _number(text: str) -> float | None:
    try:
        return float(text) if isfinite(float(text)) else None
    except ValueError:
        return None
