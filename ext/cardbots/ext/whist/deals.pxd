# Deals the unseen cards of a Whist round, exactly uniformly among the deals that fit a view.
#
# Filling hands one by one from the cards that each may hold is biased, and rejection stalls. So for
# each holder that lacks a suit, we count the deals that follow from every shape (cards per suit)
# that it could have, and draw its shape by that count. Whoever lacks nothing is dealt last, from
# what is left. A turned-up card known only by its suit is one more holder, of a single trump.
# A dealer whose shown card is still unplayed is dealt only the rest of its hand.

from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, bit, count, pop_lowest
from cardbots.ext.base.chance cimport Rng, random_bit, random_fraction, random_subset
from cardbots.ext.search.contract cimport HOLDERS
from cardbots.ext.whist.rules cimport (
    FOREHEAD,
    WHIST_RANKS,
    WHIST_SEATS,
    WHIST_SUITS,
    Whist,
    whist_dealer,
    whist_hand_size,
    whist_sight,
    whist_suit,
)

cdef enum:
    TURNED_UP = HOLDERS - 1  # The holder that stands for an unknown turned-up card.
    LENGTHS = WHIST_RANKS + 1


cdef struct WhistDealer:
    Set unseen
    Set held_on_show  # The dealer's shown card, if that seat is a holder and has it.
    float doubt  # The chance that this card went in a forgotten trick after all.
    Set holders
    Set unlimited  # The holders that lack no suit.
    Set may_hold[HOLDERS]
    int sizes[HOLDERS]
    int limited[WHIST_SEATS]
    int limited_count
    double choose[LENGTHS][LENGTHS]
    # Deals for limited[level:], by the cards left in three suits (the fourth follows), plus 1.
    # Zero marks a count not yet made.
    double counts[WHIST_SEATS][LENGTHS][LENGTHS][LENGTHS]


cdef inline void whist_prepare_dealer(
    WhistDealer* dealer, const Whist* view, bint turned_up_unknown, int forgotten_tricks
) noexcept nogil:
    cdef bint sees_others = whist_sight(view) == FOREHEAD
    cdef int seat, size, n, k
    dealer.unseen = view.rules.pack & ~view.shown
    for seat in range(view.rules.players):
        dealer.unseen &= ~view.hands[seat]
    dealer.holders = dealer.unlimited = dealer.limited_count = 0
    dealer.held_on_show, dealer.doubt = 0, 0
    for seat in range(view.rules.players):
        size = whist_hand_size(view, seat)
        if size and not view.hands[seat]:
            add_holder(dealer, seat, size, ~view.lacks[seat])
        elif view.hands[seat] & view.dealers_card and seat != view.to_move and not sees_others:
            dealer.held_on_show = view.dealers_card
            dealer.doubt = <float>forgotten_tricks / (forgotten_tricks + size)
            add_holder(dealer, seat, size - 1, ~view.lacks[seat])
    if turned_up_unknown:
        add_holder(dealer, TURNED_UP, 1, view.trumps)

    if dealer.limited_count:
        memset(dealer.counts, 0, dealer.limited_count * sizeof(dealer.counts[0]))
        for n in range(LENGTHS):
            dealer.choose[n][0] = dealer.choose[n][n] = 1
            for k in range(1, n):
                dealer.choose[n][k] = dealer.choose[n - 1][k - 1] + dealer.choose[n - 1][k]


cdef inline void add_holder(WhistDealer* dealer, int holder, int size, Set allowed) noexcept nogil:
    dealer.holders |= bit(holder)
    dealer.sizes[holder] = size
    dealer.may_hold[holder] = allowed
    if dealer.unseen & ~allowed:
        dealer.limited[dealer.limited_count] = holder
        dealer.limited_count += 1
    else:
        dealer.unlimited |= bit(holder)


cdef inline double count_deals(WhistDealer* dealer, int level, const int* left) noexcept nogil:
    cdef int shape[WHIST_SUITS]
    if level == dealer.limited_count:
        return 1
    cdef double* known = &dealer.counts[level][left[0]][left[1]][left[2]]
    if known[0] == 0:
        known[0] = 1 + walk_shapes(dealer, level, left, -1, shape)
    return known[0] - 1


cdef inline double walk_shapes(
    WhistDealer* dealer, int level, const int* left, double ticket, int* shape
) noexcept nogil:
    """Add up the deals over one holder's shapes, stopping at the shape that holds `ticket`."""
    cdef int holder = dealer.limited[level]
    cdef int size = dealer.sizes[holder]
    cdef int most[WHIST_SUITS]
    cdef int after[WHIST_SUITS]
    cdef int suit, a, b, c
    cdef double total = 0
    cdef double ways
    for suit in range(WHIST_SUITS):
        most[suit] = left[suit] if dealer.may_hold[holder] & whist_suit(suit) else 0
    for a in range(max(0, size - most[1] - most[2] - most[3]), min(most[0], size) + 1):
        for b in range(max(0, size - a - most[2] - most[3]), min(most[1], size - a) + 1):
            for c in range(max(0, size - a - b - most[3]), min(most[2], size - a - b) + 1):
                shape[0], shape[1], shape[2], shape[3] = a, b, c, size - a - b - c
                ways = 1
                for suit in range(WHIST_SUITS):
                    ways *= dealer.choose[left[suit]][shape[suit]]
                    after[suit] = left[suit] - shape[suit]
                total += ways * count_deals(dealer, level + 1, after)
                if 0 <= ticket < total:
                    return total
    return total


cdef inline void whist_deal(WhistDealer* dealer, Rng* rng, Set* hands) noexcept nogil:
    cdef Set pool = dealer.unseen
    cdef Set holders = dealer.unlimited
    cdef int left[WHIST_SUITS]
    cdef int shape[WHIST_SUITS]
    cdef int level, holder, suit
    cdef double deals
    for level in range(dealer.limited_count):
        for suit in range(WHIST_SUITS):
            left[suit] = count(pool & whist_suit(suit))
        deals = count_deals(dealer, level, left)
        # Just under the count, so that rounding cannot put the ticket past the last shape.
        walk_shapes(dealer, level, left, random_fraction(rng) * deals * (1 - 1e-12), shape)
        holder = dealer.limited[level]
        hands[holder] = 0
        for suit in range(WHIST_SUITS):
            hands[holder] |= random_subset(rng, pool & whist_suit(suit), shape[suit])
        pool ^= hands[holder]
    while holders:
        holder = pop_lowest(&holders)
        hands[holder] = random_subset(rng, pool, dealer.sizes[holder])
        pool ^= hands[holder]


cdef inline void whist_fill_hands(
    const WhistDealer* dealer, Whist* game, const Set* hands, Rng* rng
) noexcept nogil:
    """Make a whole deal of the view that the dealer was prepared for."""
    cdef Set seats = dealer.holders & below(WHIST_SEATS)
    cdef Set spare = dealer.unseen
    cdef int seat
    while seats:
        seat = pop_lowest(&seats)
        game.hands[seat] |= hands[seat]
        spare ^= hands[seat]
    if dealer.doubt and random_fraction(rng) < dealer.doubt:
        seat = whist_dealer(game)
        if spare & dealer.may_hold[seat]:
            game.hands[seat] ^= dealer.held_on_show | random_bit(rng, spare & dealer.may_hold[seat])
