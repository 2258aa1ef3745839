"""What a log of Whist shows beyond each view: how a round changed the streaks."""

import itertools
from collections.abc import Iterator, Sequence
from functools import partial

from cardbots.ext.whist.bindings import State
from cardbots.rules.errors import counted
from cardbots.rules.mender import Changes, Sample, Span
from cardbots.rules.whist.options import MOST_ROUNDS, WhistRules
from cardbots.rules.whist.view import WhistView


def spans(samples: Sequence[Sample]) -> Iterator[tuple[int, Span]]:
    for before, (line, view, _) in itertools.pairwise(samples):
        if _is_next_round(before.view, view):
            yield line, partial(_objection, before.view, view)


def streak_guesses(views: Sequence[WhistView]) -> Iterator[Changes]:
    """The length that no streak reached, and the sizes of round that always left none."""
    if not any(view.rules.streak_length for view in views):
        return
    if streaks := [abs(streak) for view in views for streak in view.streaks]:
        yield {"streak_length": max(streaks) + 1}
    rounds = [(a.cards_per_player, b) for a, b in itertools.pairwise(views) if _is_next_round(a, b)]
    sizes = {size for size, _ in rounds} - {size for size, after in rounds if any(after.streaks)}
    for resetting in sizes - {1}, sizes:
        yield {"streak_reset_sizes": tuple(sorted(resetting))}


def _is_next_round(before: WhistView, view: WhistView) -> bool:
    is_next = before.round is not None and view.round == before.round + 1
    is_sound = bool(before.cards_per_player) and all(abs(n) < MOST_ROUNDS for n in before.streaks)
    return is_next and is_sound and 0 < len(before.streaks) == len(view.streaks)


def _objection(before: WhistView, view: WhistView, rules: WhistRules, counts: bool) -> str:
    """With streaks off, an app's own count is harmless. A view's own check tells of its size."""
    size, players = before.cards_per_player, rules.players
    is_dealt = len(view.streaks) == players and 0 < size <= rules._largest_hand
    if not (counts and rules.streak_length and is_dealt):
        return ""
    state = State(rules._compiled, size, 0, -1, -1)
    state.set_streaks(before.streaks)
    for _ in range(players):
        state.play(0)
    if_exact = state.next_streaks
    for seat in range(players):
        state.credit_tricks(seat, 1)
    for seat, ways in enumerate(zip(if_exact, state.next_streaks, strict=True)):
        if view.streaks[seat] not in ways:
            result = " or ".join(map(str, sorted(set(ways))))
            cause = f"a round of {counted(size, 'card')} takes {before.streaks[seat]} to {result}"
            return f"whist.streaks[{seat}]: is {view.streaks[seat]}, but by the rules {cause}"
    return ""
