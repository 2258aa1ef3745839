"""A game's table of options as the Cython function `read_options`. See core/options.pxi."""

import json
from collections.abc import Iterable, Iterator

from cardbots.rules.option_kinds import Choice, Kind, ListOf, Number, Switch
from cardbots.rules.options import BaseRules, Option, option_table
from cardbots.rules.whist.option_kinds import SCORE_COLUMNS, ScoreRowKind, Trump

_START = """
cdef bint read_options(Call* call, const RulesMessage* given, Rules* rules) noexcept nogil:
    cdef int preset = 0
    cdef int* numbers
    cdef int index"""


def options_reader(rules: type[BaseRules]) -> str:
    presets = Choice(dict.fromkeys(rules.PRESETS, ""))
    lines = [
        *_checked(_reader(presets, '"preset", 0', "given.preset", "&preset"), "given.preset.length")
    ]
    for place, name in enumerate(rules.PRESETS):
        lines += [f"if preset == {place}:", *_indented(_preset(rules.preset(name)))]
    for row in option_table(rules):
        lines += _option(row)
    return "\n".join([_START, *_indented([*lines, "return True"]), ""])


def _preset(rules: BaseRules) -> Iterator[str]:
    for row in option_table(rules):
        value = getattr(rules, row.name)
        if not isinstance(row.kind, ListOf):
            yield f"rules.{row.name} = {row.kind.compiled(value)}"
        elif value:
            raise SystemExit(f"the C library cannot yet hold a preset's own {row.json_name}")


def _option(row: Option) -> list[str]:
    given, kind = f"given.{row.name}", row.kind
    if isinstance(kind, Switch):
        return [f"if {given} != ABSENT:", f"    rules.{row.name} = {given}"]
    if not isinstance(kind, ListOf):
        is_given = f"{given}.length" if isinstance(kind, Choice) else f"{given} != ABSENT"
        return _checked(
            _reader(kind, f'"{row.json_name}", 0', given, f"&rules.{row.name}"), is_given
        )
    columns = {f".{name}": each for name, each in SCORE_COLUMNS.items()}
    parts = columns if isinstance(kind.item, ScoreRowKind) else {"": kind.item}
    entry = []
    for place, (part, each) in enumerate(parts.items()):
        value, out = f"{given}.at[index]{part}", f"numbers + {len(parts)} * index + {place}"
        is_optional = part[1:] in ScoreRowKind.optional
        entry += [f"({out})[0] = 0"] * is_optional
        call = _reader(each, f'"{row.json_name}[]{part}", index', value, out)
        entry += _checked(call, f"{value} != ABSENT" if is_optional else "True")
    size = f"{given}.count, {kind.longest}, {len(parts)}"
    return [
        f'numbers = new_list(call, "{row.json_name}", {size}, &rules.lists.{row.name})',
        *_checked("numbers", "True"),
        f"for index in range({given}.count):",
        *_indented(entry),
    ]


def _reader(kind: Kind, place: str, value: str, out: str) -> str:
    if isinstance(kind, Number):
        return f"read_number(call, {place}, {value}, {kind.low}, {kind.high}, {out})"
    if isinstance(kind, Trump):
        names = f"{_listed(kind.labels)}, {_listed(kind.other_names)}"
        return f"read_trump(call, {place}, {value}, {names}, {out})"
    if isinstance(kind, Choice):
        return f"read_choice(call, {place}, {value}, {_listed(kind.labels)}, {out})"
    raise SystemExit(f"the C library has no reader for a {kind.name}")


def _listed(names: Iterable[str]) -> str:
    return json.dumps(", ".join(names))


def _checked(call: str, condition: str) -> list[str]:
    return [f"if {condition} and not {call}:", "    return False"]


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]
