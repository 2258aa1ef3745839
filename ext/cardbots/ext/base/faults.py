"""How a fault that the core finds reaches Python. fault.pxd has its fields."""

from typing import NamedTuple


class Fault(NamedTuple):
    code: str
    place: str
    numbers: tuple[int, ...]
    words: tuple[str, ...]
    remedy: str | None


class FaultError(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault
