# What the choice of a move asks of Whot. search/contract.pxd says what each function is for.

from cardbots.ext.base.bits cimport Set, bit, count, pop_lowest
from cardbots.ext.base.chance cimport Rng, random_fraction
from cardbots.ext.search.contract cimport MATCH, VALUE
from cardbots.ext.search.decision cimport DEAL_CHANCE, MATCH_CHANCE, Finding
from cardbots.ext.whot.board cimport Board
from cardbots.ext.whot.clues cimport WhotClue, read_history
from cardbots.ext.whot.habits cimport whot_absurd_moves, whot_habits
from cardbots.ext.whot.heuristic cimport whot_heuristic
from cardbots.ext.whot.options cimport ELIMINATION, TURN_ENDS
from cardbots.ext.whot.pack cimport WHOT_WITH_SUIT, whot_wilds
from cardbots.ext.whot.public cimport Public, whot_unseen
from cardbots.ext.whot.rules cimport CALL, DRAW, Whot, whot_is_card, whot_play, whot_seat_after
from cardbots.ext.whot.run_out cimport goes_out
from cardbots.ext.whot.style cimport GameSettings, whot_attacking_cards, whot_in_style
from cardbots.ext.whot.sure_win cimport is_sure_win, with_stand_ins
from cardbots.ext.whot.tuning cimport (
    MERCIFUL_DRAWS,
    STRONGEST_MERCIFUL_AIM,
    WEAKEST_MERCIFUL_AIM,
    WORTH_STATING,
)
from cardbots.ext.whot.view cimport RECALLED_TURNS, Position


cdef inline Public public_in(const Position* position) noexcept nogil:
    cdef WhotClue clues[RECALLED_TURNS]
    cdef Public seen
    read_history(&position.game, &position.sight, clues, &seen)
    return seen


cdef inline Set random_moves(Set moves) noexcept nogil:
    return moves & ~bit(DRAW)


cdef inline void rules_of_thumb(const Position* position, Set moves, float* values) noexcept nogil:
    cdef Public seen = public_in(position)
    whot_heuristic(&position.game, &seen, moves, values)


cdef inline bint searches_here(const Position* position, const GameSettings* style) noexcept nogil:
    return True


cdef inline Set proved_wins(
    const Position* position, Set moves, int points_to_spare
) noexcept nogil:
    cdef const Whot* view = &position.game
    cdef Public seen = public_in(position)
    cdef Set wins = 0
    cdef int move
    while moves:
        move = pop_lowest(&moves)
        if goes_out(view, move, whot_unseen(view, &seen), seen.market) or is_sure_win(
            view, &position.sight, move, points_to_spare
        ):
            wins |= bit(move)
    return wins


cdef inline Set sure_wins(const Position* position, Set moves) noexcept nogil:
    return proved_wins(position, moves, 0)


cdef inline Set first_moves(const Position* position, Set moves, Set wins) noexcept nogil:
    """In a match on points, to win the deal on fewest cards is not enough."""
    cdef const Whot* view = &position.game
    if not wins or view.rules.match != ELIMINATION or not position.sight.has_scores:
        return wins
    return proved_wins(position, wins, view.rules.match_limit - position.sight.scores[view.to_move])


cdef inline int longest_call(Set hand, Set calls) noexcept nogil:
    cdef int best = pop_lowest(&calls)
    cdef int call
    while calls:
        call = pop_lowest(&calls)
        if count(hand & WHOT_WITH_SUIT[call - CALL]) > count(hand & WHOT_WITH_SUIT[best - CALL]):
            best = call
    return best


cdef inline Set considered_moves(const Board* board, Set moves) noexcept nogil:
    moves = whot_in_style(&board.game_settings, &board.view, moves)
    cdef Set calls = moves & whot_wilds()
    if calls and not board.game_settings.suit_call:
        return moves ^ calls | bit(longest_call(board.view.hands[board.seat], calls))
    return moves


cdef inline void habits(const Board* board, Set moves, float* values) noexcept nogil:
    whot_habits(&board.view, moves, values)


cdef inline void quirks(
    const Board* board, const Position* position, Set moves, const float* habits, float* values
) noexcept nogil:
    """The `habit` setting already picks the natural move among near equals."""


cdef inline Set absurd_moves(const Board* board, Set moves) noexcept nogil:
    """To spare a player is no folly in a seat that means to."""
    if board.game_settings.mercy or board.game_settings.aggression < 0:
        return 0
    return whot_absurd_moves(&board.view, board.sight.hand_sizes, moves)


cdef inline int natural_twin(const Board* board, Set moves, int move) noexcept nogil:
    return move


cdef inline bint is_obvious(const Board* board, int move) noexcept nogil:
    """Nothing can block a hand of Whots, but at a large table that win lies beyond the search."""
    cdef Set suited = board.view.hands[board.seat] & ~whot_wilds()
    return suited == bit(move) and not board.game_settings.mercy


cdef inline bint is_plausible(const Board* board, int move, const Finding* finding) noexcept nogil:
    """A careless draw or pass would only drag the deal out."""
    return whot_is_card(move)


cdef inline float surplus(const Board* board, const Finding* best) noexcept nogil:
    cdef const GameSettings* style = &board.game_settings
    cdef float fair_shares = WEAKEST_MERCIFUL_AIM
    fair_shares += (STRONGEST_MERCIFUL_AIM - WEAKEST_MERCIFUL_AIM) * style.strength / 100
    cdef float aim = 1 - style.mercy * (1 - fair_shares / count(board.view.seats))
    return best.means[<int>(MATCH if board.for_match else VALUE)] - aim if style.mercy else 0


cdef inline Set kind_moves(const Board* board, Set moves, Rng* dice) noexcept nogil:
    """If it always considered a draw, it would never get down to its last card."""
    moves &= ~whot_attacking_cards(&board.view)
    return moves if random_fraction(dice) < MERCIFUL_DRAWS else moves & ~bit(DRAW)


cdef inline int value_unit(const Board* board) noexcept nogil:
    return MATCH_CHANCE if board.for_match else DEAL_CHANCE


cdef inline bint has_odds(const Position* position) noexcept nogil:
    return False


cdef inline bint is_worth_stating(const Position* position, int move, double chance) noexcept nogil:
    """That the next seat is stuck: if it is sure to move, and the rules leave it cards to play."""
    cdef const Whot* view = &position.game
    cdef bint may_play_on = move == DRAW and view.rules.after_draw != TURN_ENDS and not view.debt
    if chance < WORTH_STATING or may_play_on:
        return False
    cdef Whot after = with_stand_ins(view, &position.sight)
    whot_play(&after, move)
    if after.ending or after.to_move != whot_seat_after(view, view.to_move):
        return False
    return not after.debt or (after.playable & view.market) != 0
