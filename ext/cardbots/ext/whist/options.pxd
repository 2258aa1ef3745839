# From the options of a Whist table to its rules: the pack, the rounds and the score sheets.

from libc.stdint cimport uint32_t, uintptr_t
from libc.string cimport memset

from cardbots.ext.base.bits cimport count, has
from cardbots.ext.base.options cimport OptionList, Refusal, as_set, items_of, refuse
from cardbots.ext.whist.rules cimport (
    BLIND,
    EXACT_LINEAR,
    FOREHEAD,
    FOREHEAD_THEN_BLIND,
    MAX_TRICKS,
    SHORT_DECK,
    SHORT_DECK_HAND,
    TRICKS_WON,
    WHIST_SUITS,
    WhistLists,
    WhistRules,
    WhistSheet,
    whist_pack,
)
from cardbots.ext.whist.scoring cimport formula_points, stake_of

cdef enum:
    OH_HELL_HAND = 10
    ANY_SIZE = 0

# In the order of the option's choices.
cdef enum Schedule:
    RISING_FIRST, FALLING_FIRST, OH_HELL


cdef struct ScoreRow:
    int bid
    int tricks
    int points
    int cards  # Or ANY_SIZE.


cdef inline int whist_ordered_trump(const WhistRules* rules, int index) noexcept nogil:
    """The suit that `trump_order` gives a round, counted from 0, or -1."""
    return rules.ordered_trumps[index]


cdef inline int whist_round_sight(const WhistRules* rules, int index) noexcept nogil:
    """How a round, counted from 0, is bid if it is of one card."""
    if rules.one_card_rounds <= BLIND:
        return rules.one_card_rounds
    cdef bint is_early = 2 * index < rules.round_count
    return FOREHEAD if is_early == (rules.one_card_rounds == FOREHEAD_THEN_BLIND) else BLIND


cdef inline void add_rounds(WhistRules* rules, int size, int times) noexcept nogil:
    memset(rules.round_sizes + rules.round_count, size, times)
    rules.round_count += times


cdef inline void add_rounds_between(WhistRules* rules, int first, int last) noexcept nogil:
    cdef int step = 1 if first < last else -1
    cdef int steps
    for steps in range(1, abs(last - first)):
        add_rounds(rules, first + step * steps, 1)


cdef inline void follow_schedule(WhistRules* rules) noexcept nogil:
    cdef bint is_oh_hell = rules.schedule == OH_HELL
    cdef int most = min(rules.largest_hand, OH_HELL_HAND if is_oh_hell else SHORT_DECK_HAND)
    cdef int outer = 1 if rules.schedule == RISING_FIRST else most
    cdef int middle = most + 1 - outer
    cdef int times = 1 if is_oh_hell else rules.players
    add_rounds(rules, outer, times)
    add_rounds_between(rules, outer, middle)
    add_rounds(rules, middle, times)
    add_rounds_between(rules, middle, outer)
    add_rounds(rules, outer, times)


cdef inline bint list_rounds(WhistRules* rules, OptionList sizes, Refusal* refusal) noexcept nogil:
    cdef int largest = 0
    cdef int index
    rules.round_count = 0
    if not sizes.count:
        follow_schedule(rules)
    for index in range(sizes.count):
        add_rounds(rules, items_of(sizes)[index], 1)
        largest = max(largest, items_of(sizes)[index])
    if largest > rules.largest_hand:
        return refuse(
            refusal,
            "roundSizes",
            "a round of %d cards cannot be dealt to %d players from the %s deck of %d",
            largest,
            rules.players,
            <const char*>"short" if rules.deck == SHORT_DECK else <const char*>"full",
            count(rules.pack),
        )
    return True


cdef inline void order_trumps(WhistRules* rules, OptionList order) noexcept nogil:
    cdef int index, suit
    rules.trump_order = as_set(order)
    for index in range(rules.round_count):
        suit = items_of(order)[index % order.count] if order.count else WHIST_SUITS
        if suit == WHIST_SUITS or has(rules.no_trump_sizes, rules.round_sizes[index]):
            suit = -1
        rules.ordered_trumps[index] = suit


cdef inline int row_count(OptionList table) noexcept nogil:
    return table.count * sizeof(int) // sizeof(ScoreRow)


cdef inline bint is_same_result(ScoreRow one, ScoreRow other) noexcept nogil:
    return one.bid == other.bid and one.tricks == other.tricks and one.cards == other.cards


cdef inline bint check_score_table(OptionList table, Refusal* refusal) noexcept nogil:
    cdef const ScoreRow* rows = <const ScoreRow*>items_of(table)
    cdef uint32_t sizes[MAX_TRICKS + 1][MAX_TRICKS + 1]  # Those seen, by bid and tricks.
    cdef ScoreRow row
    cdef int index, first = 0
    memset(sizes, 0, sizeof(sizes))
    for index in range(row_count(table)):
        row = rows[index]
        if row.cards != ANY_SIZE and max(row.bid, row.tricks) > row.cards:
            refuse(refusal, "scoreTable", "its bid and tricks cannot be more than its cards")
        elif has(sizes[row.bid][row.tricks], row.cards):
            while not is_same_result(rows[first], row):
                first += 1
            refuse(refusal, "scoreTable", "scores the same result as row %d", first)
        else:
            sizes[row.bid][row.tricks] |= 1 << row.cards
            continue
        refusal.index = index
        return False
    return True


cdef inline bint whist_prepare_rules(WhistRules* rules, Refusal* refusal) noexcept nogil:
    """Work out all but the sheets, afresh, from the options and their lists."""
    cdef const WhistLists* lists = &rules.lists
    rules.pack = whist_pack(rules)
    rules.largest_hand = count(rules.pack) // rules.players
    if rules.deck == SHORT_DECK and rules.largest_hand < SHORT_DECK_HAND:
        return refuse(refusal, "deck", "must be full for %d players", rules.players)
    if not list_rounds(rules, lists.round_sizes, refusal):
        return False
    rules.no_trump_sizes = as_set(lists.no_trump_sizes)
    rules.streak_reset_sizes = as_set(lists.streak_reset_sizes)
    order_trumps(rules, lists.trump_order)
    rules.is_linear = not lists.score_table.count and (
        rules.exact_scoring == EXACT_LINEAR and rules.miss_scoring <= TRICKS_WON
    )
    return check_score_table(lists.score_table, refusal)


cdef inline size_t whist_sheets_size(int largest_hand) noexcept nogil:
    """In bytes."""
    cdef int sheets = largest_hand + 1
    return sheets * sizeof(WhistSheet) + sheets * (sheets + 1) * (2 * sheets + 1) // 6 * sizeof(int)


cdef inline void apply_rows(int* points, int size, OptionList table, int cards) noexcept nogil:
    cdef const ScoreRow* rows = <const ScoreRow*>items_of(table)
    cdef int index
    for index in range(row_count(table)):
        if rows[index].cards == cards and max(rows[index].bid, rows[index].tricks) <= size:
            points[rows[index].bid * (size + 1) + rows[index].tricks] = rows[index].points


cdef inline void whist_write_sheets(WhistRules* rules, void* memory) noexcept nogil:
    """The memory is of `whist_sheets_size`, and must last as long as the rules."""
    cdef WhistSheet* sheets = <WhistSheet*>memory
    cdef int* points = <int*>(sheets + rules.largest_hand + 1)
    cdef OptionList table = rules.lists.score_table
    cdef int size, bid, won
    rules.sheets = <uintptr_t>sheets
    for size in range(rules.largest_hand + 1):
        for bid in range(size + 1):
            for won in range(size + 1):
                points[bid * (size + 1) + won] = formula_points(rules, bid, won)
        apply_rows(points, size, table, ANY_SIZE)
        apply_rows(points, size, table, size)
        sheets[size] = WhistSheet(points, stake_of(rules, size, points))
        points += (size + 1) * (size + 1)
