"""Finds the field of a view that has the wrong Python type.

This is slow, so it runs only after reading a view has failed.
"""

from collections.abc import Sequence
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from cardbots.rules.errors import ViewError, shown
from cardbots.rules.options import json_name
from cardbots.rules.plain import ViewPart

_KINDS = {int: "a whole number", str: "text", bool: "true or false"}


def check_shape(view: object, name: str) -> None:
    for field, kind in get_type_hints(type(view)).items():
        _check(getattr(view, field), kind, f"{name}.{json_name(field)}")


def _check(value: object, kind: Any, field: str) -> None:  # noqa: ANN401
    if isinstance(kind, UnionType):
        kinds = get_args(kind)
        _check(value, next((each for each in kinds if isinstance(value, each)), kinds[0]), field)
    elif get_origin(kind) is Sequence:
        if not isinstance(value, list | tuple):
            raise ViewError(field, f"must be a list, not {shown(value)}")
        for index, item in enumerate(value):
            _check(item, get_args(kind)[0], f"{field}[{index}]")
    elif not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        expected = _KINDS.get(kind, f"{article} {kind.__name__}")
        raise ViewError(field, f"must be {expected}, not {shown(value)}")
    elif isinstance(value, tuple | ViewPart):
        check_shape(value, field)
