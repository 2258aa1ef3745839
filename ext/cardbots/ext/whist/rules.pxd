# The rules of one round of Whist: bids, then tricks, then the score.
#
# A card is suit * 16 + rank, with ranks from 0 (the two) to 12 (the ace), so a higher card of a
# suit is a higher bit. A move is a number of tricks during the bidding, and a card after it.
#
# One struct serves as a whole deal and as a seat's view of it: a view leaves the other hands empty.

from libc.stdint cimport int8_t, int16_t
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, bit, count, has, highest, or_else

cdef enum:
    WHIST_SEATS = 6
    WHIST_SUITS = 4
    WHIST_RANKS = 13
    WHIST_CARDS = 52
    MAX_TRICKS = 17
    NO_BID = -1
    SHORT_DECK_HAND = 8

cdef enum Deck:
    SHORT_DECK, FULL_DECK

cdef enum MissScoring:
    TRICKS_OFF, TRICKS_WON


cdef struct WhistRules:
    Set pack  # The cards in play. The other fields are filled by name from the options.
    int players
    int deck
    bint must_trump
    bint hook
    int exact_base
    int exact_step
    int miss_scoring
    int miss_step
    int streak_length
    int streak_bonus
    int streak_penalty


cdef struct Whist:
    const WhistRules* rules
    Set hands[WHIST_SEATS]
    Set lacks[WHIST_SEATS]  # Whole suits that a seat has shown it does not hold.
    Set trumps  # The whole trump suit, or empty.
    Set shown  # The turned-up card and all cards seen played, this trick's included.
    Set led  # The whole suit led, or empty between tricks.
    Set trick
    int size  # Cards dealt to each seat.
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
    return size * rules.players < count(rules.pack)


cdef inline int whist_seat_after(const Whist* game, int seat) noexcept nogil:
    return (seat + 1) * (seat + 1 != game.rules.players)


cdef inline void whist_start(
    Whist* game, const WhistRules* rules, int size, int starter, Set trumps, Set turned_up
) noexcept nogil:
    memset(game, 0, sizeof(Whist))
    memset(game.bids, NO_BID, sizeof(game.bids))
    game.rules = rules
    game.trumps = trumps
    game.shown = turned_up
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
        if game.bids_left == 1 and game.rules.hook and game.bid_total <= game.size:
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


cdef inline bint whist_counts_streaks(const Whist* game) noexcept nogil:
    return game.rules.streak_length != 0 and game.size != 1


cdef inline int whist_extended_streak(const Whist* game, int seat, bint exact) noexcept nogil:
    cdef int streak = game.streaks[seat]
    return max(streak, 0) + 1 if exact else min(streak, 0) - 1


cdef inline int whist_next_streak(const Whist* game, int seat) noexcept nogil:
    if not whist_counts_streaks(game):
        return game.streaks[seat]
    cdef int streak = whist_extended_streak(game, seat, game.bids[seat] == game.won[seat])
    return 0 if abs(streak) == game.rules.streak_length else streak


cdef inline bint whist_miss_pays(const WhistRules* rules) noexcept nogil:
    return rules.miss_scoring == TRICKS_WON


cdef inline int whist_points(const Whist* game, int seat, int bid, int won) noexcept nogil:
    cdef const WhistRules* rules = game.rules
    cdef int hit = rules.exact_base + rules.exact_step * bid
    cdef int miss = rules.miss_step * (won if whist_miss_pays(rules) else -abs(won - bid))
    cdef int points = miss + (hit - miss) * (bid == won)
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
