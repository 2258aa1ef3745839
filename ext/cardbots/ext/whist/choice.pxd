# What the choice of a move asks of Whist. search/contract.pxd says what each function is for.

from cardbots.ext.base.bits cimport Set, below, count
from cardbots.ext.base.chance cimport Rng
from cardbots.ext.search.contract cimport EVENT
from cardbots.ext.search.decision cimport POINTS, Finding
from cardbots.ext.whist.board cimport Board
from cardbots.ext.whist.heuristic cimport whist_sure_trumps
from cardbots.ext.whist.policy cimport whist_policy
from cardbots.ext.whist.rules cimport Whist
from cardbots.ext.whist.style cimport GameSettings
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
    cdef int need = view.bids[view.to_move] - view.won[view.to_move]
    return view.bids_left or 0 <= need <= count(view.hands[view.to_move])
