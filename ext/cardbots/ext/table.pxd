# Everything that a search may ask of a game. Cython compiles each search once for each type of
# table, so these cost nothing at run time. A new game adds its table here, and no search changes.
#
# Hidden cards are dealt to *holders*: mostly the other seats. Unseen cards that no holder has are
# *spare*. `hands` is indexed by holder.

from cardbots.ext.bits cimport Set
from cardbots.ext.chance cimport Rng
from cardbots.ext.style cimport Verdict
from cardbots.ext.whist_deals cimport whist_deal
from cardbots.ext.whist_rules cimport whist_legal, whist_play
from cardbots.ext.whist_table cimport (
    WhistTable,
    whist_advantages,
    whist_leaning,
    whist_likelihood,
    whist_random_playout,
    whist_set_up,
    whist_textbook_rewards,
    whist_twin,
    whist_verdict,
)
from cardbots.ext.whot_rules cimport whot_legal, whot_play
from cardbots.ext.whot_table cimport (
    WhotTable,
    whot_advance,
    whot_advantages,
    whot_can_judge,
    whot_deal,
    whot_likelihood,
    whot_random_playout,
    whot_set_up,
    whot_textbook_rewards,
    whot_verdict,
    whot_without_idle_draw,
)

# Every table has the fields `view`, `game`, `seat`, `style`, `knowledge` and `clue_count`, and its
# games have `to_move` and `hands`.
ctypedef fused Table:
    WhistTable
    WhotTable


cdef inline void deal(Table* table, Rng* rng, Set* hands) noexcept nogil:
    """Sample the hidden hands, uniformly among those that fit the view."""
    if Table is WhistTable:
        whist_deal(&table.dealer, rng, hands)
    else:
        whot_deal(table, rng, hands)


cdef inline void set_up(Table* table, const Set* hands, Rng* rng) noexcept nogil:
    """Start `table.game` afresh from the view and these hands."""
    if Table is WhistTable:
        whist_set_up(table, hands)
    else:
        whot_set_up(table, hands, rng)


cdef inline Set legal(Table* table) noexcept nogil:
    if Table is WhistTable:
        return whist_legal(&table.game)
    else:
        return whot_legal(&table.game)


cdef inline void play(Table* table, int move) noexcept nogil:
    if Table is WhistTable:
        whist_play(&table.game, move)
    else:
        whot_play(&table.game, move)


cdef inline bint is_over(Table* table) noexcept nogil:
    if Table is WhistTable:
        return table.game.tricks_left == 0
    else:
        return table.game.ending != 0


cdef inline void play_out_at_random(Table* table, Rng* rng, float* rewards) noexcept nogil:
    """Finish the game as `random` would, and give each seat's textbook reward."""
    if Table is WhistTable:
        whist_random_playout(&table.game, rng)
        whist_textbook_rewards(&table.game, rewards)
    else:
        whot_random_playout(&table.game, rng)
        whot_textbook_rewards(&table.game, rewards)


# The rest serves the guided search.

cdef inline Set holders(Table* table) noexcept nogil:
    if Table is WhistTable:
        return table.dealer.holders
    else:
        return table.holders


cdef inline Set unseen(Table* table) noexcept nogil:
    if Table is WhistTable:
        return table.dealer.unseen
    else:
        return table.view.market


cdef inline Set may_hold(Table* table, int holder) noexcept nogil:
    if Table is WhistTable:
        return table.dealer.may_hold[holder]
    else:
        return table.view.market


cdef inline float erratic_chance(Table* table, int holder) noexcept nogil:
    """That a holder moves at random, before its moves in this deal are read."""
    if Table is WhistTable:
        return table.erratic_chances[holder]
    else:
        return 0


cdef inline float likelihood(
    Table* table, int holder, Set hand, bint is_erratic, Set spare, float floor, Rng* rng
) noexcept nogil:
    """The odds that a holder with this hand made the moves seen, or 0 once below `floor`."""
    if Table is WhistTable:
        return whist_likelihood(table, holder, hand, is_erratic, spare, floor, rng)
    else:
        return whot_likelihood(table, holder, hand, floor, rng)


cdef inline void advantages(Table* table, Set moves, float* values) noexcept nogil:
    """The policy's opinion of the mover's moves, from what the mover can see."""
    if Table is WhistTable:
        whist_advantages(table, &table.game, moves, values)
    else:
        whot_advantages(table, &table.game, &table.seen, moves, values)


cdef inline Set moves_in_style(Table* table, Set moves) noexcept nogil:
    """Those of the searching seat's legal moves that its settings let it consider."""
    if Table is WhotTable:
        if not table.style.hold_back:
            return whot_without_idle_draw(&table.game, moves)
    return moves


cdef inline void advance(Table* table, int move) noexcept nogil:
    """Play, and keep up whatever the policy reads besides the game."""
    if Table is WhistTable:
        whist_play(&table.game, move)
    else:
        whot_advance(table, move)


cdef inline bint can_judge(Table* table) noexcept nogil:
    if Table is WhistTable:
        return table.game.tricks_left == 0
    else:
        return whot_can_judge(table)


cdef inline Verdict judge(Table* table) noexcept nogil:
    if Table is WhistTable:
        return whist_verdict(table)
    else:
        return whot_verdict(table)


cdef inline float leaning(Table* table, int move) noexcept nogil:
    """A taste for a first move, whatever its results."""
    if Table is WhistTable:
        return whist_leaning(table, move)
    else:
        return 0


cdef inline int twin(Table* table, Set moves, int move) noexcept nogil:
    """The most natural of the first moves that are sure to fare exactly as this one does."""
    if Table is WhistTable:
        return whist_twin(table, moves, move)
    else:
        return move
