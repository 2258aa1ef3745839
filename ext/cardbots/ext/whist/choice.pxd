# What the choice of a move asks of Whist. search/contract.pxd says what each function is for.

from cardbots.ext.base.bits cimport Set, below, count, pop_lowest
from cardbots.ext.base.chance cimport Rng, random_fraction
from cardbots.ext.search.contract cimport EVENT
from cardbots.ext.search.decision cimport POINTS, Finding
from cardbots.ext.search.odds cimport best_move
from cardbots.ext.whist.board cimport Board, fingerprint, twin
from cardbots.ext.whist.habits cimport (
    shuns_tricks,
    tricks_needed,
    whist_absurd_cards,
    whist_card_habits,
)
from cardbots.ext.whist.heuristic cimport estimate_tricks, whist_sure_trumps
from cardbots.ext.whist.policy cimport whist_policy
from cardbots.ext.whist.rules cimport MAX_TRICKS, Whist
from cardbots.ext.whist.style cimport GameSettings
from cardbots.ext.whist.tuning cimport BELIEVABLE_BID, NATURAL_CARD, SECOND_TRICK
from cardbots.ext.whist.view cimport Position


cdef inline Set random_moves(Set moves) noexcept nogil:
    return moves


cdef inline void rules_of_thumb(const Position* position, Set moves, float* values) noexcept nogil:
    whist_policy(NULL, &position.game, NULL, moves, values)


cdef inline bint searches_here(const Position* position, const GameSettings* style) noexcept nogil:
    return style.bid_estimation or not position.game.bids_left


cdef inline Set sure_wins(const Position* position, Set moves) noexcept nogil:
    return 0


cdef inline Set first_moves(const Position* position, Set moves, Set wins) noexcept nogil:
    """No bid below the unbeatable trumps, unless the scoring may pay for a miss."""
    cdef const Whist* view = &position.game
    if not view.bids_left or not view.rules.is_linear:
        return 0
    return moves & ~below(whist_sure_trumps(view, 0))


cdef inline Set considered_moves(const Board* board, Set moves) noexcept nogil:
    return moves


cdef inline void habits(const Board* board, Set moves, float* values) noexcept nogil:
    if board.view.bids_left:
        whist_policy(NULL, &board.view, NULL, moves, values)
    else:
        whist_card_habits(&board.view, moves, values)


cdef inline void misjudge(
    const Board* board, const Position* position, Set bids, int usual, float* values
) noexcept nogil:
    """A hand looks better or worse than it is, but the same hand always looks the same."""
    cdef Rng mood = fingerprint(position)
    cdef float optimism = board.game_settings.misjudgement * (2 * random_fraction(&mood) - 1)
    cdef float odds[MAX_TRICKS + 1]
    cdef int bid, tricks
    estimate_tricks(&board.view, odds)
    cdef float least = BELIEVABLE_BID * odds[best_move(bids, odds)] / board.view.size
    while bids:
        bid = pop_lowest(&bids)
        tricks = max(-2, min(bid - usual, 2))
        values[bid] = optimism * tricks * (SECOND_TRICK if abs(tricks) == 2 else 1)
        if odds[bid] < least:
            values[bid] = min(values[bid], 0)


cdef inline void quirks(
    const Board* board, const Position* position, Set moves, const float* habits, float* values
) noexcept nogil:
    cdef int usual = best_move(moves, habits)
    if not board.view.bids_left:
        values[usual] = NATURAL_CARD
    elif board.game_settings.misjudgement and board.view.size > 1:
        misjudge(board, position, moves, usual, values)


cdef inline Set absurd_moves(const Board* board, Set moves) noexcept nogil:
    return 0 if board.view.bids_left else whist_absurd_cards(&board.view, moves)


cdef inline int natural_twin(const Board* board, Set moves, int move) noexcept nogil:
    """The highest, once no more tricks are wanted."""
    cdef Set rest = 0 if board.view.bids_left or not shuns_tricks(&board.view) else moves
    cdef int natural = move
    cdef int card
    while rest:
        card = pop_lowest(&rest)
        if twin(board, moves, card) == move:
            natural = card
    return natural


cdef inline bint is_obvious(const Board* board, int move) noexcept nogil:
    return False


cdef inline bint is_plausible(const Board* board, int move, const Finding* finding) noexcept nogil:
    return not board.view.bids_left or finding.means[<int>EVENT] > 0


cdef inline float surplus(const Board* board, const Finding* best) noexcept nogil:
    return 0


cdef inline Set kind_moves(const Board* board, Set moves, Rng* dice) noexcept nogil:
    return moves


cdef inline int value_unit(const Board* board) noexcept nogil:
    return POINTS


cdef inline bint has_odds(const Position* position) noexcept nogil:
    return position.game.bids_left != 0


cdef inline bint is_worth_stating(const Position* position, int move, double chance) noexcept nogil:
    """The chance of making the bid is, until the bid is lost."""
    cdef const Whist* view = &position.game
    return view.bids_left or 0 <= tricks_needed(view) <= count(view.hands[view.to_move])
