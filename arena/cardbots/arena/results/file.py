"""The JSON Lines file that a run writes as it goes, and resumes from."""

import json
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from cardbots.arena.errors import ArenaError, printable
from cardbots.arena.results.lines import LONGEST_HEADER, LinesFile, json_in
from cardbots.arena.results.schedule import Schedule, schedule_of, table_of
from cardbots.arena.results.schema import (
    RESULTS_FORMAT,
    RESULTS_VERSION,
    TUNING_FORMAT,
    GameResult,
    Header,
    JsonModel,
    Rotation,
)
from cardbots.rules import InputError
from cardbots.rules.errors import quote
from cardbots.rules.game import RECORD_FORMAT

JOINED = (
    "holds several runs joined together, which only `cardbots report` reads; "
    'split it before each line that starts with {"format"'
)

_OPENING = f'{{"format":"{RESULTS_FORMAT}"'.encode()
_RECORD = re.compile(rf'"format\\?"\s*:\s*\\?"{RECORD_FORMAT}'.encode())


class ResultsFile(LinesFile):
    """A header, then the games. One that a crash cut short is played again."""

    _header: Header | None = None

    @property
    def is_new(self) -> bool:
        return self._header is None

    @property
    def header(self) -> Header:
        if self._header is None:
            raise self._error("is empty")
        return self._header

    def begin(self, header: Header) -> None:
        """Start the file, or check that it holds this very run."""
        if self._header is None:
            self._header = header
            self._write_header(header)
            return
        if unlike := difference(self._header, header):
            raise self._error(
                f"holds a run with other settings ({unlike}); "
                "repeat that run's command to resume it, or name another file"
            )

    def stored(self) -> Iterator[GameResult]:
        """The games in the order written. Read them all before appending."""
        for header, result in self.joined():
            if header != self.header:
                raise self._error(JOINED)
            yield result

    def headers(self) -> Iterator[Header]:
        """There are several if files were joined. It reads to the end."""
        yield self.header
        yield from filter(None, map(self._later_header, self._lines()))

    def joined(self) -> Iterator[tuple[Header, GameResult]]:
        """Each game with its own run's header."""
        header, schedule = self.header, schedule_of(self.header)
        for line in self._lines():
            if later := self._later_header(line):
                header, schedule = later, schedule_of(later)
            else:
                yield header, self._checked(self._parse(GameResult, line), schedule)

    def _lines(self) -> Iterator[bytes]:
        """After a file that was cut short, `cat` leaves the next header in the middle of a line."""
        for line in super()._lines():
            before, opening, rest = line.partition(_OPENING)
            if opening and json_in(before) is not None:
                yield before
            yield opening + rest if opening else line

    def _read_header(self, line: bytes) -> None:
        self._header = self._as_header(line)
        if self._header is None:
            raise self._error(_what_else(line, self._file.read(LONGEST_HEADER)))

    def _later_header(self, line: bytes) -> Header | None:
        may_be_one = RESULTS_FORMAT.encode() in line
        return self._as_header(line) if may_be_one else None

    def _as_header(self, line: bytes) -> Header | None:
        head = json_in(line)
        if not isinstance(head, dict) or head.get("format") != RESULTS_FORMAT:
            return None
        if not isinstance(head.get("version"), int | float):
            raise self._damaged("version: must be a number")
        if head["version"] != RESULTS_VERSION:
            version = quote(head["version"])
            raise self._error(f"has version {version}, but this release reads {RESULTS_VERSION}")
        header = self._parse(Header, json.dumps(head))
        try:
            table_of(header)
        except InputError as error:
            raise self._damaged(str(error)) from None
        if header.kind == "match" and len(header.agents) != 2:
            raise self._damaged("a match has two agents")
        if len({agent.name for agent in header.agents}) < len(header.agents):
            raise self._damaged("two agents have one name")
        return header

    def _checked(self, result: GameResult, schedule: Schedule) -> GameResult:
        if flaw := schedule.flaw_in(result):
            raise self._damaged(flaw)
        return result


def find_rotation(path: Path, game: int, rotation: int) -> tuple[Header, Rotation]:
    """Both are counted from 1."""
    with closing(ResultsFile(path)) as file:
        result = next((stored for stored in file.stored() if stored.game == game), None)
    if result is None:
        raise ArenaError(f"{path}: has no game {game}; `cardbots replay FILE` lists its games")
    if rotation > len(result.rotations):
        raise ArenaError(f"--rotation: must be from 1 to {len(result.rotations)}")
    return file.header, result.rotations[rotation - 1]


def difference(there: JsonModel, here: JsonModel) -> str:
    """The first one in words, or nothing."""
    stored, wanted = (header.model_dump(mode="json", by_alias=True) for header in (there, here))
    return printable(next(_differences(stored, wanted), ""))


def _what_else(line: bytes, rest: bytes) -> str:
    """What a file is, whose first line is no header."""
    head = json_in(line)
    if b"\r{" in line or (RESULTS_FORMAT.encode() in line + rest and _OPENING not in line + rest):
        return "is not JSON Lines: each object must have one line, which ends in a line feed"
    is_alone = not rest.strip() and b'"rotations"' not in line
    if is_alone and _OPENING.startswith(line.strip()[: len(_OPENING)]):
        return "is cut short inside its first line, so it holds no games; delete it to start again"
    if line.startswith(_OPENING):
        return "line 1 is damaged: it is not valid JSON"
    if isinstance(head, dict) and {"game", "rotations"} <= head.keys():
        return "has lost its first line, which says what was played"
    if isinstance(head, dict) and head.get("format") == TUNING_FORMAT:
        return "holds a search, which only `cardbots tune --results` reads"
    if _OPENING in line + rest:
        return "has other text before its first line; remove that"
    if _RECORD.search(line + rest):
        return "is a game record and not a results file; `cardbots review FILE` alone grades it"
    return "is not a cardbots results file (JSON Lines in UTF-8)"


def _differences(stored: Any, wanted: Any, where: str = "") -> Iterator[str]:  # noqa: ANN401
    if re.fullmatch(r"agents\[\d+\]\.code", where):
        if stored and wanted and stored != wanted:  # A file need not record it.
            edited = next(name for name in stored | wanted if stored.get(name) != wanted.get(name))
            yield f"the code of {where.removesuffix('.code')} has changed, in the module {edited}"
    elif isinstance(stored, dict) and isinstance(wanted, dict):
        for key in stored | wanted:
            yield from _differences(stored.get(key), wanted.get(key), f"{where}.{key}".lstrip("."))
    elif where == "agents" and len(stored) == len(wanted):
        for index, pair in enumerate(zip(stored, wanted, strict=True)):
            yield from _differences(*pair, where=f"agents[{index}]")
    elif where == "agents":
        yield f"it has {len(stored)} agents, not {len(wanted)}"
    elif stored != wanted:
        there, here = ("the default" if v is None else json.dumps(v) for v in (stored, wanted))
        yield f"{where} is {there} there and {here} here"
