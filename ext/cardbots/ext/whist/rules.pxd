# The rules of one round of Whist: bids, then tricks, then the score.
#
# A card is suit * 16 + rank, with ranks from 0 (the two) to 12 (the ace), so a higher card of a
# suit is a higher bit. A move is a number of tricks during the bidding, and a card after it.
#
# One struct serves as a whole deal and as a seat's view of it: a view leaves out unseen cards.

from libc.stdint cimport int8_t, int16_t, uint8_t, uintptr_t
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, bit, count, has, highest, or_else
from cardbots.ext.base.options cimport OptionList

cdef enum:
    WHIST_SEATS = 8
    WHIST_SUITS = 4
    WHIST_RANKS = 13
    WHIST_CARDS = 52
    MAX_TRICKS = 26
    NO_BID = -1
    SHORT_DECK_HAND = 8
    MOST_ROUNDS = 200

# Each in the order of an option's choices.
cdef enum Deck:
    SHORT_DECK, FULL_DECK

cdef enum ExactScoring:
    EXACT_LINEAR, EXACT_SQUARED

cdef enum MissScoring:
    TRICKS_OFF, TRICKS_WON, MISS_TRIANGULAR, MISS_SQUARED, MINUS_BID

cdef enum StreakOneCardRounds:
    STREAK_IGNORES, STREAK_COUNTS, STREAK_RESETS

cdef enum OneCardRounds:
    OPEN, FOREHEAD, BLIND, FOREHEAD_THEN_BLIND, BLIND_THEN_FOREHEAD

cdef enum TrumpFrom:
    STOCK, DEALER

cdef enum Bidding:
    IN_TURN, SECRET


cdef struct WhistSheet:
    # What a round of one size pays, before streaks.
    const int* points  # By bid * (size + 1) + tricks won.
    float stake  # The points between a good round and a bad one: 100 under the standard rules.


cdef struct WhistLists:
    # The options that are lists, filled by name. They point into the memory of whoever gave them.
    OptionList round_sizes
    OptionList no_trump_sizes
    OptionList trump_order
    OptionList score_table
    OptionList streak_reset_sizes


cdef struct WhistRules:
    Set pack  # The cards in play.
    uintptr_t sheets  # Their address, by size. With a pointer, Cython could not fill in the struct.
    bint is_linear  # The scoring is of the kinds that the networks have learnt.
    int largest_hand
    int round_count
    # These are filled by name from the options, and the sets from their lists.
    int players
    int deck
    int schedule
    Set no_trump_sizes
    Set trump_order  # Of suits, and WHIST_SUITS for no trump.
    int trump_from
    int one_card_rounds
    bint must_trump
    int bidding
    bint hook
    int hook_from_size
    int exact_scoring
    int exact_base
    int exact_step
    int miss_scoring
    int miss_step
    int streak_length
    int streak_bonus
    int streak_penalty
    int streak_one_card_rounds
    Set streak_reset_sizes
    WhistLists lists
    # By round, from 0.
    uint8_t round_sizes[MOST_ROUNDS]
    int8_t ordered_trumps[MOST_ROUNDS]


cdef struct Whist:
    const WhistRules* rules
    Set hands[WHIST_SEATS]
    Set lacks[WHIST_SEATS]  # Whole suits that a seat has shown it does not hold.
    Set trumps  # The whole trump suit, or empty.
    Set shown  # A card turned up from the stock and all cards seen played, this trick's included.
    Set dealers_card  # The one that set the trump from the dealer's hand, played or not.
    Set led  # The whole suit led, or empty between tricks.
    Set trick
    int size  # Cards dealt to each seat.
    int sight  # How the round is bid if it is of one card.
    int starter
    int to_move
    int bids_left
    int bid_total
    int tricks_left  # Counting the trick in progress.
    int in_trick  # Cards on the table.
    int trick_winner  # So far; meaningless between tricks.
    int8_t bids[WHIST_SEATS]
    int8_t won[WHIST_SEATS]
    int16_t streaks[WHIST_SEATS]  # Before this round: exact bids in a row, or minus the misses.


cdef inline Set whist_suit(int suit) noexcept nogil:
    return below(WHIST_RANKS) << (16 * suit)


cdef inline Set whist_suit_of(int card) noexcept nogil:
    return below(WHIST_RANKS) << (card & 48)


cdef inline Set whist_pack(const WhistRules* rules) noexcept nogil:
    cdef int ranks = WHIST_RANKS
    if rules.deck == SHORT_DECK:
        ranks = min(ranks, SHORT_DECK_HAND * rules.players // WHIST_SUITS)
    return (below(ranks) << (WHIST_RANKS - ranks)) * 0x0001000100010001ULL


cdef inline bint whist_turns_up_a_card(const WhistRules* rules, int size) noexcept nogil:
    if rules.trump_order or has(rules.no_trump_sizes, size):
        return False
    return rules.trump_from == DEALER or size * rules.players < count(rules.pack)


cdef inline bint whist_has_hook(const Whist* game) noexcept nogil:
    cdef const WhistRules* rules = game.rules
    return rules.hook and game.size >= rules.hook_from_size and rules.bidding != SECRET


cdef inline bint whist_hides_bids(const Whist* game) noexcept nogil:
    return game.bids_left != 0 and game.rules.bidding == SECRET


cdef inline int whist_sight(const Whist* game) noexcept nogil:
    """Which cards a seat can see just now: OPEN is its own."""
    return game.sight if game.size == 1 and game.bids_left else OPEN


cdef inline int whist_seat_after(const Whist* game, int seat) noexcept nogil:
    return (seat + 1) * (seat + 1 != game.rules.players)


cdef inline int whist_dealer(const Whist* game) noexcept nogil:
    return (game.starter or game.rules.players) - 1


cdef inline void whist_start(
    Whist* game, const WhistRules* rules, int size, int starter, Set trumps, Set turned_up
) noexcept nogil:
    memset(game, 0, sizeof(Whist))
    memset(game.bids, NO_BID, sizeof(game.bids))
    game.rules = rules
    game.trumps = trumps
    game.dealers_card = turned_up if rules.trump_from == DEALER else 0
    game.shown = turned_up ^ game.dealers_card
    game.sight = min(rules.one_card_rounds, BLIND)
    game.size = game.tricks_left = size
    game.starter = game.to_move = starter
    game.bids_left = rules.players


cdef inline Set whist_forced_trumps(const Whist* game) noexcept nogil:
    return game.trumps if game.rules.must_trump else 0


cdef inline Set whist_playable(Set hand, Set led, Set forced_trumps) noexcept nogil:
    return or_else(hand & led, or_else(hand & forced_trumps, hand))


cdef inline int whist_best_card(Set trick, Set led, Set trumps) noexcept nogil:
    return highest(or_else(trick & trumps, trick & led))


cdef inline Set whist_legal(const Whist* game) noexcept nogil:
    cdef Set bids
    if game.bids_left:
        bids = below(game.size + 1)
        if game.bids_left == 1 and whist_has_hook(game) and game.bid_total <= game.size:
            bids ^= bit(game.size - game.bid_total)
        return bids
    if game.in_trick == 0:
        return game.hands[game.to_move]
    return whist_playable(game.hands[game.to_move], game.led, whist_forced_trumps(game))


cdef inline void whist_play(Whist* game, int move) noexcept nogil:
    cdef int seat = game.to_move
    cdef Set card = bit(move)
    game.to_move = whist_seat_after(game, seat)
    if game.bids_left:
        game.bids[seat] = move
        game.bid_total += move
        game.bids_left -= 1
        if not game.bids_left:  # Secret bids may begin at any seat.
            game.to_move = game.starter
        return

    game.hands[seat] &= ~card
    game.shown |= card
    game.trick |= card
    if game.in_trick == 0:
        game.led = whist_suit_of(move)
    elif not has(game.led, move):
        game.lacks[seat] |= game.led
        if not has(game.trumps, move):
            game.lacks[seat] |= whist_forced_trumps(game)
    if whist_best_card(game.trick, game.led, game.trumps) == move:
        game.trick_winner = seat

    game.in_trick += 1
    if game.in_trick == game.rules.players:
        game.won[game.trick_winner] += 1
        game.to_move = game.trick_winner
        game.tricks_left -= 1
        game.in_trick = 0
        game.trick = game.led = 0


cdef inline int whist_hand_size(const Whist* game, int seat) noexcept nogil:
    cdef int players = game.rules.players
    cdef int turns_ago = (game.to_move - seat - 1 + players) % players
    return game.tricks_left - (turns_ago < game.in_trick)


cdef inline bint whist_resets_streaks(const Whist* game) noexcept nogil:
    return has(game.rules.streak_reset_sizes, game.size) or (
        game.size == 1 and game.rules.streak_one_card_rounds == STREAK_RESETS
    )


cdef inline bint whist_counts_streaks(const Whist* game) noexcept nogil:
    return game.rules.streak_length != 0 and not whist_resets_streaks(game) and (
        game.size != 1 or game.rules.streak_one_card_rounds == STREAK_COUNTS
    )


cdef inline int whist_extended_streak(const Whist* game, int seat, bint exact) noexcept nogil:
    cdef int streak = game.streaks[seat]
    return max(streak, 0) + 1 if exact else min(streak, 0) - 1


cdef inline int whist_next_streak(const Whist* game, int seat) noexcept nogil:
    if whist_resets_streaks(game):
        return 0
    if not whist_counts_streaks(game):
        return game.streaks[seat]
    cdef int streak = whist_extended_streak(game, seat, game.bids[seat] == game.won[seat])
    return 0 if abs(streak) == game.rules.streak_length else streak


cdef inline bint whist_miss_pays(const WhistRules* rules) noexcept nogil:
    return rules.miss_scoring == TRICKS_WON


cdef inline const WhistSheet* whist_sheet(const Whist* game) noexcept nogil:
    return <const WhistSheet*>game.rules.sheets + game.size


cdef inline float whist_stake(const Whist* game) noexcept nogil:
    return whist_sheet(game).stake


cdef inline int whist_points(const Whist* game, int seat, int bid, int won) noexcept nogil:
    cdef const WhistRules* rules = game.rules
    cdef int points = whist_sheet(game).points[bid * (game.size + 1) + won]
    cdef int streak
    if whist_counts_streaks(game):
        streak = whist_extended_streak(game, seat, bid == won)
        if streak == rules.streak_length:
            points += rules.streak_bonus
        elif streak == -rules.streak_length:
            points -= rules.streak_penalty
    return points


cdef inline int whist_score(const Whist* game, int seat) noexcept nogil:
    return whist_points(game, seat, game.bids[seat], game.won[seat])
