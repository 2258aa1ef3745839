"""Plain errors, planted in games between `heuristic` bots, for a review to find."""

import itertools

from cardbots.agents import Roster
from cardbots.rules import WhistGame, WhistRules, WhotGame, WhotRules
from cardbots.rules.review import PlayedMove

_BOT = Roster()["heuristic"]
_WHIST = WhistRules(round_sizes=(2, 2, 3))
_WHOT = WhotRules.preset("nigerian")
_WINS = ("goes-out", "forced-win")


def errors(name, count, seed):
    return list(itertools.islice(_errors(name, seed), count))


def _errors(name, seed):
    for number in itertools.count():
        cards = f"planted {seed} {number}"
        if name == "whist":
            game, error_in = WhistGame(_WHIST, seed=cards), _wasted_trick
        else:
            game, error_in = WhotGame(_WHOT, players=2 + number % 3, seed=cards), _wasted_win
        while not game.is_over:
            if error := error_in(view := game.view()):
                yield PlayedMove(view, error)
            game.play(_BOT.decide(view, seed=0).move)


def _moves_by_reason(view):
    return {c.reason_code: c.move for c in _BOT.decide(view, seed=0, explain=True).candidates}


def _wasted_trick(view):
    """The bid needs every trick that is left, and this one is there for the taking."""
    if dict(view.bids).get(view.seat, 0) - view.tricks_won[view.seat] != len(view.hand):
        return None
    moves = _moves_by_reason(view)
    return moves.get("gives-up-needed-trick") if "takes-needed-trick" in moves else None


def _wasted_win(view):
    moves = _moves_by_reason(view) if len(view.hand) < 5 else {}
    if not moves.keys() & _WINS:
        return None
    return next((move for code, move in moves.items() if code not in _WINS), None)
