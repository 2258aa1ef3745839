"""NumPy's numbers and arrays as Python's own, without importing NumPy."""

import dataclasses
import sys
from typing import Any, TypeVar, cast

from cardbots.rules.errors import InputError, in_range

_T = TypeVar("_T")

_DEEPEST = 5  # A number in a play of an earlier round. There is a limit, as a list may hold itself.


class ViewPart:
    """A dataclass within a view, whose fields may need making plain as the view's own do."""

    __slots__ = ()


def from_numpy(value: _T) -> _T:
    """Anything that is not NumPy's comes back as it is."""
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, (numpy.generic, numpy.ndarray)):
        return cast(_T, cast(Any, value).tolist())
    return value


def whole_number(field: str, value: object, low: int, high: int, error: type[InputError]) -> int:
    """`in_range`, for a caller that goes on with the number returned."""
    return in_range(field, value if type(value) is int else from_numpy(value), low, high, error)


def make_fields_plain(frozen: object, *names: str) -> None:
    """For the `__post_init__` of a frozen dataclass."""
    for name in names:
        if (value := getattr(frozen, name)) is not None and type(value) is not int:
            object.__setattr__(frozen, name, from_numpy(value))


def plain_view(view: _T, depth: int = _DEEPEST) -> _T:
    """With tuples for its lists and arrays, and Python's numbers. A plain view comes back as is."""
    given = {field.name: getattr(view, field.name) for field in dataclasses.fields(cast(Any, view))}
    changes = {name: new for name, old in given.items() if (new := _plain(old, depth)) is not old}
    return cast(_T, dataclasses.replace(cast(Any, view), **changes)) if changes else view


def _plain(value: object, depth: int) -> object:
    if type(value) in (int, str) or not depth:
        return value
    if isinstance(value, ViewPart):
        return plain_view(value, depth - 1)
    value = from_numpy(value)
    if not isinstance(value, list | tuple):
        return value
    items = [_plain(item, depth - 1) for item in value]
    if isinstance(value, tuple) and all(new is old for new, old in zip(items, value, strict=True)):
        return value
    return getattr(value, "_make", tuple)(items)
