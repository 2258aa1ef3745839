"""What the two games' rule sets share: presets, and reading options as people write them."""

import dataclasses
import functools
import re
from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self, get_args, get_origin

from cardbots.rules._errors import RulesError, in_range, quote, shown

OptionValue = bool | int | str | list[int]

_SWITCH_WORDS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


def number(default: int, low: int, high: int) -> int:
    """Declare a numeric option and its range."""
    return dataclasses.field(default=default, metadata={"range": (low, high)})


@functools.cache
def json_name(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def _plain(text: object) -> str | None:
    return re.sub(r"[\s_-]", "", text).casefold() if isinstance(text, str) else None


def _choose(field: str, text: object, choices: tuple[str, ...]) -> str:
    for choice in choices:
        if _plain(choice) == _plain(text):
            return choice
    raise RulesError(field, f"must be one of {', '.join(choices)}; not {shown(text)}")


def _read_number(field: str, value: object, low: int, high: int) -> int:
    if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value.strip()):
        value = int(value)
    return in_range(field, value, low, high, RulesError)


def _read_switch(field: str, value: object) -> bool:
    switch = _SWITCH_WORDS.get(value.strip().casefold()) if isinstance(value, str) else value
    if not isinstance(switch, int) or switch not in (0, 1):
        raise RulesError(field, f"must be true or false, not {shown(value)}")
    return bool(switch)


def _read(option: dataclasses.Field[Any], value: object) -> object:
    field = json_name(option.name)
    if option.type is bool:
        return _read_switch(field, value)
    if option.type is int:
        return _read_number(field, value, *option.metadata["range"])
    if get_origin(option.type) is Literal:
        return _choose(field, value, get_args(option.type))
    if isinstance(value, str):
        value = re.findall(r"[^\s,\[\]]+", value)
    longest = option.metadata["longest"]
    if not isinstance(value, list | tuple) or len(value) > longest:
        raise RulesError(field, f"must be a list of at most {longest} numbers")
    low, high = option.metadata["range"]
    return tuple(_read_number(f"{field}[{i}]", item, low, high) for i, item in enumerate(value))


@dataclasses.dataclass(frozen=True, repr=False)
class Options:
    """A rule set. Each field is an option, and its default is the `standard` preset's value."""

    PRESETS: ClassVar[Mapping[str, Mapping[str, object]]]

    def __post_init__(self) -> None:
        for option in dataclasses.fields(self):
            value = getattr(self, option.name)
            if value is not option.default:
                object.__setattr__(self, option.name, _read(option, value))

    @classmethod
    def preset(cls, name: str = "standard", /, **overrides: object) -> Self:
        """A named preset, with any option overridden."""
        return cls.from_options({"preset": name} | overrides)

    @classmethod
    def from_options(cls, options: Mapping[str, object]) -> Self:
        """Rules from the JSON form, or from text: `{"preset": "Romanian", "must-trump": "no"}`."""
        if not isinstance(options, Mapping):
            raise RulesError("", f"the options must be an object, not {shown(options)}")
        names = [option.name for option in dataclasses.fields(cls)]
        known = {_plain(name): name for name in ("preset", *names)}
        given: dict[str, object] = {}
        for key, value in options.items():
            if (name := known.get(_plain(key))) is None:
                listed = ", ".join(map(json_name, known.values()))
                raise RulesError("", f"{quote(key)} is not an option; the options are {listed}")
            if name in given:
                raise RulesError(json_name(name), "is given twice")
            given[name] = value
        preset = _choose("preset", given.pop("preset", "standard"), tuple(cls.PRESETS))
        return cls(**{**cls.PRESETS[preset], **given})

    def options(self) -> dict[str, OptionValue]:
        """The options that differ from `standard`, in the JSON form."""
        return {
            json_name(option.name): list(value) if isinstance(value, tuple) else value
            for option in dataclasses.fields(self)
            if (value := getattr(self, option.name)) != option.default
        }

    def __repr__(self) -> str:
        changed = ", ".join(
            f"{option.name}={value!r}"
            for option in dataclasses.fields(self)
            if (value := getattr(self, option.name)) != option.default
        )
        return f"{type(self).__name__}({changed})"

    def __reduce__(self) -> tuple[object, ...]:
        # The cached compiled form cannot be pickled, and need not be.
        return self.from_options, (self.options(),)
