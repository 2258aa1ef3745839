"""Writes the docs' tables of options and settings from the code's own. `make docs` runs it.

A table stands between two comments: `<!-- NAME -->` and `<!-- end -->`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cardbots.agents import config
from cardbots.agents.personalities import PERSONALITIES
from cardbots.agents.reason import ENDINGS, NOTES, SHARED_SENTENCES
from cardbots.agents.registry import SETTINGS, SPECS
from cardbots.agents.settings import Setting, Settings, settings_table
from cardbots.agents.standards import LEAST_MATCH_LOSSES
from cardbots.arena.report.wording import setting
from cardbots.rules.option_kinds import Choice, Kind, ListOf, Number
from cardbots.rules.options import BaseRules, Option, option_table
from cardbots.rules.registry import GAMES
from cardbots.rules.review import FAULTS
from cardbots.rules.whist.option_kinds import ScoreRowKind

DOCS = Path(__file__).parent
_TABLE = re.compile(r"(<!-- ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def markdown(rows: Iterable[Sequence[str]]) -> str:
    heading, *body = rows
    lines = [f"| {' | '.join(row)} |".replace("|  ", "| ") for row in (heading, *body)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:], ""])


def options(rules: type[BaseRules]) -> Iterator[list[str]]:
    yield ["Option", *(f"`{preset}`" for preset in rules.PRESETS), "Values", "Meaning"]
    for row in option_table(rules):
        others = [changes.get(row.name) for changes in list(rules.PRESETS.values())[1:]]
        cells = ["" if value is None else _value(row, value) for value in (row.default, *others)]
        yield [f"`{row.json_name}`", *cells, _values(row.kind), row.help or f"{row.label}."]


def _value(row: Option, value: object) -> str:
    text = row.kind.as_text(value)
    return f"`{text}`" if text and isinstance(value, str) else text


def _values(kind: Kind) -> str:
    match kind:
        case Number():
            return f"{kind.low:,} to {kind.high:,}"
        case Choice():
            return ", ".join(f"`{value}`" for value in kind.labels)
        case ScoreRowKind():
            return "`bid`, `tricks`, `points` and `cards`"
        case ListOf():
            return f"Up to {kind.longest:,} of: {_values(kind.item)}"
    return "true, false"


def settings(methods: tuple[str, ...]) -> Iterator[list[str]]:
    yield ["Setting", "Range", "Meaning"]
    for name, row in SETTINGS.items():
        if row.methods == methods:
            games = [game for game, spec in SPECS.items() if name in settings_table(spec.settings)]
            only = "" if name in settings_table(Settings) else f" ({', '.join(games).title()})"
            yield [f"`{name}`{only}", _range(row), row.help]


def _range(row: Setting) -> str:
    if isinstance(row.read, config.Number):
        return f"{row.read.low:,} to {row.read.high:,}"
    if isinstance(row.read, config.OneOf):
        return ", ".join(f"`{name}`" for name in row.read.names)
    return "true, false" if row.read is config.switch else "text"


def personalities() -> Iterator[list[str]]:
    yield ["Personality", "Plays", *(f"In {game.title()}, sets" for game in SPECS)]
    for name, description in PERSONALITIES.items():
        by_game = (spec.styles.get(name, {}).items() for spec in SPECS.values())
        cells = [", ".join(f"`{key}` {setting(value)}" for key, value in each) for each in by_game]
        yield [f"`{name}`", description, *cells]


def grades() -> Iterator[list[str]]:
    yield ["From a loss of", *(f"`{grade}`" for grade in ("good", *FAULTS))]
    for game, spec in SPECS.items():
        unit = "stakes" if spec.explainer.deal_unit == "points" else "wins"
        yield [f"{game.title()}, in {unit}", *map(str, spec.standards.least_losses)]
    yield ["Either game, in chances of winning the match", *map(str, LEAST_MATCH_LOSSES)]


def reasons() -> Iterator[list[str]]:
    yield ["Code", "Game", "Says"]
    by_game = {game.title(): spec.explainer.english.sentences for game, spec in SPECS.items()}
    for game, sentences in ({"Both": SHARED_SENTENCES} | by_game).items():
        yield from ([f"`{code}`", game, _sentence(text)] for code, text in sentences.items())


def endings() -> Iterator[list[str]]:
    yield ["When the parameters have", "The sentence adds"]
    yield from ([_sentence(f"{{{name}}}"), _sentence(text)] for name, text in ENDINGS.items())
    yield from ([f"`note` = `{note}`", text] for note, text in NOTES.items())


def _sentence(template: str) -> str:
    def parameter(found: re.Match[str]) -> str:
        name, noun = (
            re.sub(r"_(.)", lambda letter: letter[1].upper(), found[1]),
            "" if found[2] in ("name", "plural", "often") else found[2],
        )
        return f"`{name}` {noun}s" if noun else f"`{name}`"

    return re.sub(r"{(\w+)(?::(.+?))?}", parameter, template)


def current_pages() -> dict[Path, str]:
    tables = {f"{game} options": options(spec.rules) for game, spec in GAMES.items()}
    tables["search settings"] = settings(("ismcts", "guided"))
    tables["level settings"] = settings(("guided",))
    tables["personalities"] = personalities()
    tables |= {"grades": grades(), "reasons": reasons(), "endings": endings()}
    return {
        page: _TABLE.sub(lambda m: m[1] + markdown(tables[m[2]]) + m[3], page.read_text("utf-8"))
        for page in sorted(DOCS.glob("*.md"))
    }


if __name__ == "__main__":
    for page, text in current_pages().items():
        page.write_text(text, "utf-8")
