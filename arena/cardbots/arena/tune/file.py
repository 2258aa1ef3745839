"""The file in which `cardbots tune` keeps its games, so that it can resume.

It keeps no state of the search. The sampler is seeded, so a resumed search asks for the same trials
and finds them played. A search with other ranges or aims finds whichever games it can use.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from cardbots.arena.results.file import difference
from cardbots.arena.results.lines import LinesFile, json_in, line_of
from cardbots.arena.results.schedule import Schedule
from cardbots.arena.results.schema import (
    RESULTS_FORMAT,
    TUNING_FORMAT,
    TUNING_VERSION,
    Count,
    GameResult,
    Header,
    Identity,
    JsonModel,
)
from cardbots.arena.tune.search_space import Values
from cardbots.rules.errors import quote

_OPENING = f'{{"format":"{TUNING_FORMAT}"'.encode()


class Series(JsonModel):
    """The games of one set of settings against one opponent, on one stage's deals."""

    stage: str
    settings: Values
    opponent: Count
    """From 0."""

    @property
    def key(self) -> str:
        return json.dumps([self.stage, self.settings, self.opponent], sort_keys=True)


class _Entry(Series):
    result: GameResult


class _TuningHeader(Header):
    agents: tuple[Identity, ...]
    """The one that is tuned, then its opponents."""


class TuningFile(LinesFile):
    _header: _TuningHeader | None = None

    def __init__(self, path: Path) -> None:
        super().__init__(path, writing=True)
        # Lines take a tenth of the memory of what they hold.
        self._games: dict[str, dict[int, bytes]] = defaultdict(dict)

    @property
    def seed(self) -> int | None:
        """`None` if the file is new."""
        return self._header.seed if self._header else None

    def begin(self, matches: Sequence[Header]) -> None:
        """Start the file, or check that it holds games of these very matches, and read them."""
        first = matches[0]
        agents = (first.agents[0], *(match.agents[1] for match in matches))
        own = {"format": TUNING_FORMAT, "version": TUNING_VERSION, "agents": agents}
        head = _TuningHeader.model_validate(dict(first) | own)
        if self._header is None:
            self._write_header(head)
            return
        if unlike := difference(self._header, head):
            raise self._error(
                f"holds a search with other settings ({unlike}); "
                "repeat that search's command to resume it, or name another file"
            )
        schedule = Schedule("match", 2, head.players)
        for line in self._lines():
            entry = self._parse(_Entry, line)
            if flaw := schedule.flaw_in(entry.result):
                raise self._damaged(flaw)
            self._games[entry.key].setdefault(entry.result.game, line)

    def stored(self, series: Series, most: int) -> Iterator[GameResult]:
        """Its games from the first, up to any gap."""
        lines = self._games.get(series.key, {})
        for game in range(1, most + 1):
            if game not in lines:
                break
            yield self._parse(_Entry, lines[game]).result

    def add(self, series: Series, result: GameResult) -> None:
        self.append(line_of(_Entry(**dict(series), result=result)))

    def _read_header(self, line: bytes) -> None:
        head = json_in(line)
        fields = head if isinstance(head, dict) else {}
        if fields.get("format") == RESULTS_FORMAT:
            raise self._error("holds a match or a tournament, not a search; name another file")
        if fields.get("format") != TUNING_FORMAT:
            is_cut = line.startswith(_OPENING) or (_OPENING.startswith(line) and b"\n" not in line)
            raise self._error(
                "is cut short or damaged in its first line; name another file to start again"
                if is_cut
                else "was not written by `cardbots tune` (JSON Lines in UTF-8); name another file"
            )
        if fields.get("version") != TUNING_VERSION:
            version = quote(fields.get("version"))
            raise self._error(f"has version {version}, but this release reads {TUNING_VERSION}")
        self._header = self._parse(_TuningHeader, line)
