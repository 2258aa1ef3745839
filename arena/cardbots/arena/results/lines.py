"""A JSON Lines file that is written as a run goes, and that survives a crash at any point."""

import codecs
import gzip
import json
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

from pydantic import ValidationError

from cardbots.arena.errors import ArenaError, printable
from cardbots.arena.results.schema import JsonModel

if sys.platform != "win32":
    import fcntl

LONGEST_HEADER = 1 << 20
GZIP_MARK = b"\x1f\x8b"

_Line = TypeVar("_Line", bound=JsonModel)


class LinesFile:
    """A line counts once it is whole. A writer holds a lock, and drops a line cut short."""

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
                if head := self._first_line():
                    self._read_header(head)
        except BaseException:
            self._raw.close()
            raise

    def append(self, lines: bytes) -> None:
        with self._reporting_errors():
            self._file.write(lines)
            self._file.flush()

    def close(self) -> None:
        with self._reporting_errors():
            self._raw.close()

    def _read_header(self, line: bytes) -> None:
        """Takes in the first line, which says what the file holds. An empty file has none."""
        raise NotImplementedError

    def _write_header(self, head: JsonModel) -> None:
        self.append(head.model_dump_json(by_alias=True, exclude_none=True).encode() + b"\n")
        self._line_number = 1

    def _lines(self) -> Iterator[bytes]:
        """Those after the head. Read them all before appending."""
        with self._reporting_errors():
            for line in self._file:
                self._line_number += 1
                if not line.strip():
                    continue
                if not line.endswith(b"\n") and json_in(line) is None:
                    if self._writing:
                        self._file.truncate(self._file.tell() - len(line))
                    break
                yield line
            if self._writing:
                self._file.seek(-1, os.SEEK_END)
                if self._file.read(1) != b"\n":
                    self.append(b"\n")

    def _first_line(self) -> bytes:
        while line := self._file.readline(LONGEST_HEADER):
            self._line_number += 1
            if (line := line.removeprefix(codecs.BOM_UTF8)).strip():
                break
        return line

    def _lock(self) -> None:
        if sys.platform != "win32":
            try:
                fcntl.flock(self._raw, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise self._error("is being written by another run") from None

    def _unpacked(self) -> gzip.GzipFile | BinaryIO:
        self._raw.seek(0)
        is_gzipped = self._raw.read(len(GZIP_MARK)) == GZIP_MARK
        self._raw.seek(0)
        if is_gzipped and self._writing:
            raise self._error("is gzipped; unpack it to resume its run")
        return gzip.GzipFile(fileobj=self._raw) if is_gzipped else self._raw

    def _parse(self, kind: type[_Line], line: bytes | str) -> _Line:
        try:
            return kind.model_validate_json(line)
        except ValidationError as error:
            problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"]))
        raise self._damaged(f"{where}: {problem['msg']}" if where else problem["msg"])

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


def line_of(data: JsonModel) -> bytes:
    return data.model_dump_json(by_alias=True, exclude_defaults=True).encode() + b"\n"


def json_in(line: bytes) -> object:
    """`None` if there is none."""
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
