"""Outside agents, good and bad."""

import os
import sys
from pathlib import Path

from cardbots.rules import Move


def first(view):
    return view.legal_moves()[0]


def first_as_text(view, seed):
    assert 0 <= seed < 2**32
    return str(first(view)).upper()


class First:
    def decide(self, view):
        print("thinking")
        return first(view)


def raises(_view):
    raise RuntimeError("<b>\x1b[2J[/red] broken")


def exits(_view):
    sys.exit(1)


def crashes(_view):
    os._exit(9)


def hangs(_view):
    while True:
        pass


def cheats(_view):
    return Move(card="circle-6")


def says_nothing(_view):
    return None


def crashes_once(view):
    if not Path("crashed").exists():
        Path("crashed").touch()
        os._exit(9)
    return first(view)


def kills_its_worker_once(view):
    """Only for runs on several workers, where this process's parent is a worker."""
    try:
        Path("killed").touch(exist_ok=False)
    except FileExistsError:
        return first(view)
    os.kill(os.getppid(), 9)
    return first(view)


def takes_too_much(view, table, mood):
    return view, table, mood


NOT_AN_AGENT = 3


class Picky:
    """Bids `bid` where it can, and plays the legal move at `place`."""

    def __init__(self, bid=2, place=0, token=None):
        self.bid, self.place, self.token = bid, place, token

    def decide(self, view):
        if self.token == "an-0ld-secret":
            raise PermissionError(f"{self.token} has expired")
        return picky(view, 0, self.bid, self.place)


def picky(view, seed, bid=2, place=0):
    assert seed >= 0
    moves = view.legal_moves()
    return moves[place] if moves[0].bid is None else min(moves, key=lambda m: abs(m.bid - bid))


def overbids(view, seed):
    """As `heuristic`, but for its opening bid with three cards."""
    from cardbots.agents import Roster

    if view.cards_per_player == 3 and not view.bids:
        return "bid 3"
    return Roster()["heuristic"].decide(view, seed=seed)
