"""The habits of a Whist player's card play, as tallies of style."""

from cardbots.rules import Move, WhistGame
from cardbots.rules.cards import bit_set, members
from cardbots.rules.whist.cards import WHIST_SUIT_STRIDE, whist_cards
from cardbots.rules.whist.game import state_of

HABITS = {
    "throw_high_rate": ("highThrows", "safeThrows"),
    "higher_of_equals_rate": ("higherEquals", "equalCards"),
    "take_last_rate": ("lastTakes", "lastChances"),
    "needed_trump_rate": ("neededTrumps", "neededTrumpChances"),
    "needless_trump_rate": ("needlessTrumps", "needlessTrumpChances"),
}
"""By rate: the tallies of the times that a habit was followed, and that it could have been."""


def note_habits(game: WhistGame, move: Move) -> dict[str, int]:
    """For a card that is about to be played."""
    state, card = state_of(game), whist_cards.read(str(move.card), "card")
    legal, needed = state.legal(), state.bids[game.to_move] - state.won[game.to_move]
    over = bit_set(filter(state.would_lead_trick, members(legal))) if state.trick else legal
    takes, may_duck_or_take = bool(over >> card & 1), 0 != over != legal
    may_trump = may_duck_or_take and not legal & state.led and bool(legal & ~state.trumps)
    followed = {}
    if needed > 0 and may_duck_or_take and state.trick.bit_count() == game.players - 1:
        followed["take_last_rate"] = takes
    if needed >= 0 and may_trump:
        followed["needed_trump_rate" if needed else "needless_trump_rate"] = takes
    if needed == 0 and not over and len(ranks := set(map(_rank, members(legal)))) > 1:
        followed["throw_high_rate"] = _rank(card) == max(ranks)
    if needed == 0 and len(equals := _equals(card, legal, state.unseen | state.trick)) > 1:
        followed["higher_of_equals_rate"] = card == max(equals)
    return {
        tally: count
        for rate, is_followed in followed.items()
        for tally, count in zip(HABITS[rate], (is_followed, 1), strict=True)
    }


def _rank(card: int) -> int:
    return card % WHIST_SUIT_STRIDE


def _equals(card: int, legal: int, live: int) -> list[int]:
    """The cards that play just like this one, as no live card lies between them."""
    return [
        other
        for other in members(legal)
        if other - _rank(other) == card - _rank(card)
        and not live & (1 << max(card, other)) - (1 << min(card, other))
    ]
