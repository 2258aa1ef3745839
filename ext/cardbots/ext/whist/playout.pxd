# How the reference search finishes a round, and what it takes the result to be worth.

from cardbots.ext.base.bits cimport Set, bit, highest
from cardbots.ext.base.chance cimport Rng, random_bit
from cardbots.ext.whist.rules cimport (
    WHIST_SEATS,
    Whist,
    whist_best_card,
    whist_forced_trumps,
    whist_legal,
    whist_play,
    whist_playable,
    whist_score,
    whist_seat_after,
    whist_suit_of,
)

cdef enum:
    POINTS_PER_REWARD = 100


cdef inline void random_playout(Whist* game, Rng* stream) noexcept nogil:
    """Only `won` and the bids are kept up to date: nothing else is needed to score the round."""
    cdef Rng rng = stream[0]
    while game.bids_left or game.in_trick:
        whist_play(game, highest(random_bit(&rng, whist_legal(game))))

    # Whole tricks. Once the lead is known the other cards do not depend on each other, so the
    # processor works on them side by side.
    cdef int players = game.rules.players
    cdef int leader = game.to_move
    cdef Set forced = whist_forced_trumps(game)
    cdef Set cards[WHIST_SEATS]
    cdef Set led, trick, best
    cdef int seat, _
    while game.tricks_left:
        seat = leader
        trick = cards[seat] = random_bit(&rng, game.hands[seat])
        led = whist_suit_of(highest(trick))
        for _ in range(players - 1):
            seat = whist_seat_after(game, seat)
            cards[seat] = random_bit(&rng, whist_playable(game.hands[seat], led, forced))
            trick |= cards[seat]
        best = bit(whist_best_card(trick, led, game.trumps))
        leader = 0
        for seat in range(players):
            game.hands[seat] ^= cards[seat]
            leader += seat * (cards[seat] == best)
        game.won[leader] += 1
        game.tricks_left -= 1
    stream[0] = rng


cdef inline void textbook_rewards(const Whist* game, float* rewards) noexcept nogil:
    cdef int players = game.rules.players
    cdef int scores[WHIST_SEATS]
    cdef int total = 0
    cdef int seat
    cdef float scale = <float>1 / (POINTS_PER_REWARD * (players - 1))
    for seat in range(players):
        scores[seat] = whist_score(game, seat)
        total += scores[seat]
    for seat in range(players):
        rewards[seat] = (scores[seat] * players - total) * scale
