"""The rules' dataclasses as plain JSON values, and back."""

from fractions import Fraction
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def to_json(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=_write_fraction)


def from_json(data: object, kind: type[T]) -> T:
    """Raises `msgspec.ValidationError` when the data has another shape."""
    return msgspec.convert(data, kind, dec_hook=_read_fraction)


def from_text(text: str, kind: type[T]) -> T:
    return msgspec.json.decode(text, type=kind, dec_hook=_read_fraction)


def _write_fraction(value: object) -> str:
    if not isinstance(value, Fraction):
        raise NotImplementedError(type(value))
    return str(value)


def _read_fraction(kind: type, text: str) -> Fraction:
    if kind is not Fraction:
        raise NotImplementedError(kind)
    return Fraction(text)
