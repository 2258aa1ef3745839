"""The JSON Lines file that a run writes as it goes, and resumes from."""

import codecs
import gzip
import json
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from pydantic import ValidationError

from cardbots.arena.errors import ArenaError, printable
from cardbots.arena.results.schedule import Schedule, schedule_of, table_of
from cardbots.arena.results.schema import RESULTS_FORMAT, RESULTS_VERSION, GameResult, Model, Setup
from cardbots.rules import InputError
from cardbots.rules.errors import quote
from cardbots.rules.game import RECORD_FORMAT

if sys.platform != "win32":
    import fcntl

_LONGEST_SETUP = 1 << 20
_GZIP = b"\x1f\x8b"
_OPENING = f'{{"format":"{RESULTS_FORMAT}"'.encode()
_RECORD = re.compile(rf'"format\\?"\s*:\s*\\?"{RECORD_FORMAT}'.encode())

_Line = TypeVar("_Line", bound=Model)


class ResultsFile:
    """A game counts once its line is whole. A line that a crash cut short is played again."""

    def __init__(self, path: Path, *, writing: bool = False) -> None:
        self.path = path
        self._writing = writing
        self._line_number = 0
        with self._reporting_errors():
            if path.exists() and not path.is_file():
                raise self._error("is not a regular file")
            self._raw = path.open("a+b" if writing else "rb")
        try:
            with self._reporting_errors():
                if writing:
                    self._lock()
                self._file = self._unpacked()
                self._setup = self._read_setup()
        except BaseException:
            self._raw.close()
            raise

    @property
    def is_new(self) -> bool:
        return self._setup is None

    @property
    def setup(self) -> Setup:
        if self._setup is None:
            raise self._error("is empty")
        return self._setup

    def begin(self, setup: Setup) -> None:
        """Start the file, or check that it holds this very run."""
        if self._setup is None:
            self._setup = setup
            self.append(setup.model_dump_json(by_alias=True).encode() + b"\n")
            self._line_number = 1
            return
        if unlike := difference(self._setup, setup):
            raise self._error(
                f"holds a run with other settings ({unlike}); "
                "repeat that run's command to resume it, or name another file"
            )

    def stored(self) -> Iterator[GameResult]:
        """The games in the order written. Read them all before appending."""
        for setup, result in self.joined():
            if setup != self.setup:
                raise self._error(
                    "holds several runs joined together, which only `cardbots report` reads; "
                    'split it before each line that starts with {"format"'
                )
            yield result

    def setups(self) -> Iterator[Setup]:
        """There are several if files were joined. It reads to the end."""
        yield self.setup
        with self._reporting_errors():
            for line in self._file:
                self._line_number += 1
                if setup := self._later_setup(line):
                    yield setup

    def joined(self) -> Iterator[tuple[Setup, GameResult]]:
        """Each game with its own run's setup."""
        setup, schedule = self.setup, schedule_of(self.setup)
        with self._reporting_errors():
            for line in self._file:
                self._line_number += 1
                if not line.strip():
                    continue
                if not line.endswith(b"\n") and _json(line) is None:
                    if self._writing:
                        self._file.truncate(self._file.tell() - len(line))
                    break
                if later := self._later_setup(line):
                    setup, schedule = later, schedule_of(later)
                else:
                    yield setup, self._checked(self._parse(GameResult, line), schedule)
            if self._writing:
                self._file.seek(-1, os.SEEK_END)
                if self._file.read(1) != b"\n":
                    self.append(b"\n")

    def append(self, lines: bytes) -> None:
        with self._reporting_errors():
            self._file.write(lines)
            self._file.flush()

    def close(self) -> None:
        with self._reporting_errors():
            self._raw.close()

    def _lock(self) -> None:
        if sys.platform != "win32":
            try:
                fcntl.flock(self._raw, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise self._error("is being written by another run") from None

    def _unpacked(self) -> gzip.GzipFile | BinaryIO:
        self._raw.seek(0)
        is_gzipped = self._raw.read(len(_GZIP)) == _GZIP
        self._raw.seek(0)
        if is_gzipped and self._writing:
            raise self._error("is gzipped; unpack it to resume its run")
        return gzip.GzipFile(fileobj=self._raw) if is_gzipped else self._raw

    def _read_setup(self) -> Setup | None:
        line = b""
        while not line.strip():
            if not (line := self._file.readline(_LONGEST_SETUP)):
                return None
            line = line.removeprefix(codecs.BOM_UTF8)
            self._line_number += 1
        if not (setup := self._as_setup(line)):
            raise self._error(_what_else(line, self._file.read(_LONGEST_SETUP)))
        return setup

    def _later_setup(self, line: bytes) -> Setup | None:
        may_be_one = RESULTS_FORMAT.encode() in line
        return self._as_setup(line.removeprefix(codecs.BOM_UTF8)) if may_be_one else None

    def _as_setup(self, line: bytes) -> Setup | None:
        head = _json(line)
        if not isinstance(head, dict) or head.get("format") != RESULTS_FORMAT:
            return None
        if head.get("version") != RESULTS_VERSION:
            version = quote(head.get("version"))
            raise self._error(f"has version {version}, but this release reads {RESULTS_VERSION}")
        setup = self._parse(Setup, line)
        try:
            table_of(setup)
        except InputError as error:
            raise self._damaged(str(error)) from None
        if setup.kind == "match" and len(setup.agents) != 2:
            raise self._damaged("a match has two agents")
        if len({agent.name for agent in setup.agents}) < len(setup.agents):
            raise self._damaged("two agents have one name")
        return setup

    def _parse(self, kind: type[_Line], line: bytes) -> _Line:
        try:
            return kind.model_validate_json(line)
        except ValidationError as error:
            problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"]))
        raise self._damaged(f"{where}: {problem['msg']}" if where else problem["msg"])

    def _checked(self, result: GameResult, schedule: Schedule) -> GameResult:
        lineups = [tuple(seat.agent for seat in rotation.seats) for rotation in result.rotations]
        if lineups != schedule.lineups(result.game):
            raise self._damaged(f"game {result.game} is not seated as this run seats it")
        if any(all(seat.place != 1 for seat in rotation.seats) for rotation in result.rotations):
            raise self._damaged(f"game {result.game} has no winner")
        return result

    def _damaged(self, cause: str) -> ArenaError:
        return self._error(f"line {self._line_number} is damaged: {printable(cause)}")

    def _error(self, cause: str) -> ArenaError:
        return ArenaError(f"{self.path}: {cause}")

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._error(error.strerror or str(error)) from None
        except (EOFError, zlib.error):
            raise self._error("is a gzipped file that is cut short or damaged") from None


def difference(there: Setup, here: Setup) -> str:
    """The first one in words, or nothing."""
    stored, wanted = (setup.model_dump(mode="json", by_alias=True) for setup in (there, here))
    return printable(next(_differences(stored, wanted), ""))


def _what_else(line: bytes, rest: bytes) -> str:
    """What a file is, whose first line is no setup."""
    head = _json(line)
    if _OPENING.startswith(line.strip()[: len(_OPENING)]) and not rest.strip():
        return "is cut short inside its first line, so it holds no games; delete it to start again"
    if line.startswith(_OPENING):
        return "line 1 is damaged: it is not valid JSON"
    if isinstance(head, dict) and {"game", "rotations"} <= head.keys():
        return "has lost its first line, which says what was played"
    if _RECORD.search(line + rest):
        return "is a game record and not a results file; cardbots.rules.load_game opens it"
    return "is not a cardbots results file (JSON Lines in UTF-8)"


def _json(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _differences(stored: Any, wanted: Any, where: str = "") -> Iterator[str]:  # noqa: ANN401
    if isinstance(stored, dict) and isinstance(wanted, dict):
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
