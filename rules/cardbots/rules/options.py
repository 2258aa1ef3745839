"""The option table. Each field of a game's rules is a row, and all else reads the rows.

A new house rule is its row, a field of the same name in the game's `.proto` message and in its
compiled rules, and its behaviour there.
"""

import dataclasses
import functools
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Protocol, Self, TypeVar, cast

from cardbots.ext.base.names import plain
from cardbots.rules.errors import RulesError, quote, shown
from cardbots.rules.option_kinds import Kind, choose
from cardbots.rules.plain import from_numpy

_T = TypeVar("_T")

OptionValue = bool | int | str | list[Any]
Needs = Mapping[str, bool | tuple[str, ...]]
"""By another option: its choices, or whether it is set (on, above 0 or not empty)."""
_NONE: Mapping[str, Any] = {}


@functools.cache
def json_name(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


@dataclasses.dataclass(frozen=True)
class Option:
    name: str
    default: object
    """The `standard` preset's value."""
    kind: Kind
    group: str
    label: str
    """For a form."""
    help: str
    """For the docs, in Markdown."""
    presets: Mapping[str, object]
    """The value in each preset that differs from `standard`."""
    needs: Needs
    """It has no effect unless one of these holds."""

    @property
    def json_name(self) -> str:
        return json_name(self.name)


def option(
    default: _T,
    kind: Kind,
    group: str,
    label: str,
    help: str = "",
    *,
    presets: Mapping[str, object] = _NONE,
    needs: Needs = _NONE,
) -> _T:
    """Declare a field of a rules class as a row of its table."""
    row = Option("", default, kind, group, label, help, presets, needs)
    return dataclasses.field(default=default, metadata={"row": row})


class _Compiled(Protocol):
    refusal: tuple[str, str] | None
    """If the options cannot go together: the one at fault, and the cause."""


@dataclasses.dataclass(frozen=True, repr=False)
class BaseRules:
    """A rule set. A game's own names its presets: `class Mine(BaseRules, presets=["standard"])`."""

    PRESETS: ClassVar[Mapping[str, Mapping[str, object]]]
    _OPTIONS: ClassVar[tuple[Option, ...]]

    def __init_subclass__(cls, presets: Sequence[str] = ()) -> None:
        if not presets:
            return
        cls._OPTIONS = tuple(
            dataclasses.replace(field.metadata["row"], name=name)
            for name, field in vars(cls).items()
            if isinstance(field, dataclasses.Field)
        )
        cls.PRESETS = {
            preset: {row.name: row.presets[preset] for row in cls._OPTIONS if preset in row.presets}
            for preset in presets
        }

    def __post_init__(self) -> None:
        for row in self._OPTIONS:
            if (value := getattr(self, row.name)) is not row.default:
                object.__setattr__(self, row.name, row.kind.read(row.json_name, from_numpy(value)))
        if refusal := self._compiled.refusal:
            raise RulesError(*refusal)

    @classmethod
    def preset(cls, name: str = "standard", /, **overrides: object) -> Self:
        """A named preset, with any option overridden."""
        return cls.from_options({"preset": name} | overrides)

    @classmethod
    def from_options(cls, options: Mapping[str, object]) -> Self:
        """Rules from the JSON form, or from text: `{"preset": "Romanian", "must-trump": "no"}`."""
        if not isinstance(options, Mapping):
            raise RulesError("", f"the options must be an object, not {shown(options)}")
        known = {plain(name): name for name in ("preset", *(row.name for row in cls._OPTIONS))}
        given: dict[str, Any] = {}
        for key, value in options.items():
            if (name := known.get(plain(key))) is None:
                listed = ", ".join(map(json_name, known.values()))
                raise RulesError("", f"{quote(key)} is not an option; the options are {listed}")
            if name in given:
                raise RulesError(json_name(name), "is given twice")
            given[name] = value
        preset = choose("preset", given.pop("preset", "standard"), cls.PRESETS)
        return cls(**{**cls.PRESETS[preset], **given})

    @classmethod
    def _without_fault(cls, options: dict[str, object], field: str) -> dict[str, object]:
        if field not in options:  # A preset's own value, which some other option rules out.
            return {}
        return {name: value for name, value in options.items() if name != field}

    def options(self) -> dict[str, OptionValue]:
        """The options that differ from `standard`, in the JSON form."""
        changed = {row.json_name: row.kind.as_json(value) for row, value in changes(self)}
        return cast(dict[str, OptionValue], changed)

    @functools.cached_property
    def _compiled(self) -> _Compiled:
        """The game's compiled rules, made from `_compiled_options`."""
        raise NotImplementedError

    def _compiled_options(self) -> dict[str, object]:
        return {row.name: row.kind.compiled(getattr(self, row.name)) for row in self._OPTIONS}

    def __repr__(self) -> str:
        changed = ", ".join(f"{row.name}={value!r}" for row, value in changes(self))
        return f"{type(self).__name__}({changed})"

    def __reduce__(self) -> tuple[object, ...]:
        # The cached compiled form cannot be pickled, and need not be.
        return self.from_options, (self.options(),)


def option_table(rules: BaseRules | type[BaseRules]) -> tuple[Option, ...]:
    return rules._OPTIONS


def changes(rules: BaseRules, base: BaseRules | None = None) -> list[tuple[Option, object]]:
    """The options that differ from `base`, or from `standard`, each with its value."""
    return [
        (row, value)
        for row in rules._OPTIONS
        if (value := getattr(rules, row.name)) != (getattr(base, row.name) if base else row.default)
    ]


def as_text(rules: BaseRules, names: Collection[str]) -> str:
    """These options and their values, as `--rule` takes them."""
    rows = (row for row in rules._OPTIONS if row.name in names)
    return ", ".join(
        f"{row.json_name}={row.kind.as_text(getattr(rules, row.name))}" for row in rows
    )


def nearest_rules(
    kind: type[BaseRules], options: Mapping[str, object]
) -> tuple[BaseRules, list[RulesError]]:
    """Rules from the JSON form, less each option that is refused, and the refusals."""
    kept, refusals = dict(options), list[RulesError]()
    while True:
        try:
            return kind.from_options(kept), refusals
        except RulesError as error:
            refusals.append(error)
            kept = kind._without_fault(kept, error.field.partition("[")[0])
