# A position: all that a seat's view says, once it has been checked.

from libc.stdint cimport int8_t, uint8_t

from cardbots.ext.base.bits cimport Set, bit
from cardbots.ext.whist.rules cimport (
    WHIST_CARDS,
    WHIST_SEATS,
    Whist,
    WhistRules,
    whist_play,
    whist_start,
)


cdef struct WhistRecall:
    # The cards that were seen played, which may start at any trick.
    Whist start  # The round just before cards[0].
    uint8_t cards[WHIST_CARDS]
    int length


cdef struct WhistStanding:
    # The match around a round. With no scores given, rounds_left is -1.
    int scores[WHIST_SEATS]
    int rounds_left  # After this one.
    int cards_left  # The sum of those rounds' sizes.
    int rounds_played
    int cards_played


cdef struct FinishedRound:
    # An earlier round of the match. Every move in it is legal.
    Set trumps
    Set turned_up  # From the stock or the dealer's hand. Empty if there was none, or it is unknown.
    uint8_t size
    uint8_t starter
    uint8_t sight
    int8_t bids[WHIST_SEATS]  # By seat.
    uint8_t cards[WHIST_CARDS]  # In the order played.


cdef struct Position:
    Whist game
    WhistRecall recall
    WhistStanding standing
    bint turned_up_unknown  # Only its suit was given.
    const FinishedRound* earlier  # Oldest first, in memory that outlives the position.
    int earlier_count


cdef inline void whist_play_and_recall(Position* position, int move) noexcept nogil:
    cdef WhistRecall* recall = &position.recall
    if not position.game.bids_left:
        if recall.length == 0:
            recall.start = position.game
        recall.cards[recall.length] = move
        recall.length += 1
    whist_play(&position.game, move)


cdef inline void whist_deal_again(
    Whist* game, const WhistRules* rules, const FinishedRound* finished
) noexcept nogil:
    """Set `game` to the start of a finished round, before any bid, with every hand dealt."""
    cdef Whist replay
    cdef int index
    whist_start(game, rules, finished.size, finished.starter, finished.trumps, finished.turned_up)
    game.sight = finished.sight
    replay = game[0]
    replay.bids_left = 0
    for index in range(finished.size * rules.players):
        game.hands[replay.to_move] |= bit(finished.cards[index])
        whist_play(&replay, finished.cards[index])


cdef inline int whist_forgotten_tricks(const Whist* view, const WhistRecall* recall) noexcept nogil:
    return view.size - (recall.start.tricks_left if recall.length else view.tricks_left)
