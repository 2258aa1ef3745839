from collections.abc import Mapping
from typing import TypedDict, type_check_only

from cardbots.ext.control import StopFlag
from cardbots.ext.network import Network
from cardbots.ext.whist import WhistOptions, WhistRound
from cardbots.ext.whot import WhotDeal, WhotOptions

NODE_BYTES: int
FACT_KINDS: int
MOST_ACTIVE_INPUTS: int

@type_check_only
class Finding(TypedDict):
    visits: int
    certain_wins: int
    facts: list[int]
    total_value: float
    score: float

class Mind:
    def __init__(
        self,
        style: Mapping[str, float],
        temperature: float,
        policy: Network | None = None,
        value: Network | None = None,
    ) -> None: ...

class Seat:
    def __init__(self, position: WhistRound | WhotDeal, mind: Mind, seed: int) -> None: ...
    def set_budget(
        self, iterations: int, seconds: float, stop: StopFlag, most_nodes: int
    ) -> None: ...
    def ismcts(self, moves: int, seed: int) -> dict[int, tuple[int, float]]: ...
    def guided(self, moves: int, seed: int) -> dict[int, Finding]: ...
    def twin(self, moves: int, move: int) -> int: ...
    @property
    def value_per_utility(self) -> float: ...
    @property
    def plays_for_match(self) -> bool: ...
    def advantages(self, moves: int) -> dict[int, float]: ...
    def sample_deals(self, deals: int, seed: int) -> list[tuple[list[int], int, int]]: ...
    def estimate_tricks(self) -> tuple[float, ...]: ...
    def suit_call(self, suit: int) -> float: ...
    def hold_back(self, move: int) -> float: ...
    def goes_out(self, move: int) -> bool: ...

def random_move(moves: int, seed: int) -> int: ...
def network_shapes(whist: WhistOptions, whot: WhotOptions) -> dict[str, tuple[int, int]]: ...
def play_whist(
    tables: list[tuple[WhistOptions, int]],
    policy: Network,
    temperature: float,
    seed: int,
    batch: object,
) -> int: ...
def play_whot(
    tables: list[tuple[WhotOptions, int]],
    policy: Network,
    value: Network,
    temperature: float,
    seed: int,
    policy_batch: object,
    value_batch: object,
) -> int: ...
