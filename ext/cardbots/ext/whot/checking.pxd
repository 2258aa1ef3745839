# Turns a Whot view into a position, and checks it on the way.

from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, bit, count, has, lowest
from cardbots.ext.base.fault cimport (
    MOST_SCORE,
    NO_INDEX,
    Fault,
    by_seat,
    in_range,
    refuse,
    refuse_at,
)
from cardbots.ext.base.given cimport ABSENT, is_set, nearest
from cardbots.ext.whot.codes cimport whot_copy_among
from cardbots.ext.whot.given cimport WhotView
from cardbots.ext.whot.history cimport (
    History,
    certain_discards,
    check_ending,
    check_top,
    covered_since_reshuffle,
    read_entries,
    recall_since_last_card,
    recall_turns,
)
from cardbots.ext.whot.options cimport (
    CANCEL,
    ELIMINATION,
    LEAD,
    PLAY_ANY,
    PLAY_ON,
    RESHUFFLE,
    SINGLE,
    STACK,
    TURN_AGAIN,
    TURN_ENDS,
    TURN_UP_ANY,
    WhotRules,
)
from cardbots.ext.whot.pack cimport ANY_SUIT, FIRST_WHOT, WHOT_CARDS, WHOT_SUITS
from cardbots.ext.whot.rules cimport (
    WHOT_SEATS,
    Whot,
    whot_doubles,
    whot_find_playable,
    whot_leaves_a_market,
    whot_matching,
    whot_pick,
    whot_set_top,
    whot_start,
)
from cardbots.ext.whot.spelling cimport check_card, check_suit
from cardbots.ext.whot.view cimport Position

cdef enum:
    FEWEST_SEATS = 2
    ONE_OF_EACH_PICK = 2 + 3
    UNKNOWN = -1

cdef enum Trust:
    # What a lenient request may have believed, though the rules cannot explain it.
    TRUST_HISTORY = 1  # It need not lead to the position.
    TRUST_DEBT = 2


cdef struct Check:
    const WhotView* view
    Position* position
    Whot* game  # The position's. Its market is the cards that the view may still name.
    Fault* fault
    int trust
    int in_hands


cdef inline bint whot_check_view(
    const WhotView* view, Position* position, Fault* fault, int trust=0
) noexcept nogil:
    cdef WhotView checked = view[0]
    cdef Check check = Check(&checked, position, &position.game, fault, trust, 0)
    cdef int debt = stated_debt(view) if trust & TRUST_DEBT and view.top_card != ABSENT else 0
    if trust & TRUST_DEBT:  # While doubling, the top card is left to say what will be owed.
        checked.pending_pick = ABSENT if view.doubling else 0
    memset(position, 0, sizeof(Position))
    if not (
        seat_the_table(&check)
        and read_hand(&check)
        and (check_opening(&check) if view.top_card == ABSENT else read_top(&check))
        and read_pile(&check)
        and read_scores(&check)
    ):
        return False
    if debt:
        position.game.debt, position.game.going_again = debt, False
        position.drawable = max(position.drawable, debt)
        whot_find_playable(&position.game)
    return True


cdef inline int stated_debt(const WhotView* view) noexcept nogil:
    return 0 if view.doubling else nearest(view.pending_pick, 0, WHOT_CARDS)


cdef inline bint whot_may_free_a_play(const WhotRules* rules, int top) noexcept nogil:
    """Whether the seat to move on this card might be going again, with any card."""
    cdef Set cards = rules.cards.go_again
    if rules.general_market_turn == TURN_AGAIN:
        cards |= rules.cards.general_market
    return rules.play_again == PLAY_ANY and has(cards, top)


cdef inline Set take_card(Check* check, const char* field, int index, int card) noexcept nogil:
    """A view may name a card only as often as the pack holds it. Returns the copy, or 0."""
    if not check_card(check.fault, field, index, card):
        return 0
    cdef Set copy = whot_copy_among(card, check.game.market)
    check.game.market ^= copy
    if copy:
        return copy
    if card < FIRST_WHOT:
        return refuse_at(check.fault, field, index, "card-twice")
    return refuse_at(check.fault, field, index, "too-many-whots", check.view.rules.whots)


cdef inline bint seat_the_table(Check* check) noexcept nogil:
    cdef const WhotView* view = check.view
    cdef const WhotRules* rules = view.rules
    cdef Fault* fault = check.fault
    cdef int players = view.hand_sizes.count
    cdef int pack = count(rules.cards.pack)
    cdef Set seats = 0
    cdef int seat
    if not FEWEST_SEATS <= players <= WHOT_SEATS:
        return refuse(fault, "handSizes", "seat-count", FEWEST_SEATS, WHOT_SEATS, players)
    if not (
        by_seat(fault, "handSizes", view.hand_sizes, players, 0, pack)
        and in_range(fault, "seat", view.seat, 0, players - 1)
    ):
        return False
    cdef int own_size = view.hand_sizes.at[view.seat]
    if view.hand.count != own_size:
        return refuse(fault, "hand", "hand-against-sizes", view.hand.count, own_size)
    if not own_size:
        return refuse(fault, "hand", "hand-empty")
    for seat in range(players):
        check.position.sight.hand_sizes[seat] = view.hand_sizes.at[seat]
        check.in_hands += view.hand_sizes.at[seat]
        seats |= bit(seat) if view.hand_sizes.at[seat] else 0
    if count(seats) < FEWEST_SEATS:
        return refuse(fault, "handSizes", "other-hands-empty")
    if count(seats) < players and rules.match == SINGLE:
        return refuse(fault, "handSizes", "single-deal-finished")
    if not whot_leaves_a_market(rules, count(seats)):
        return refuse(fault, "rules.handSize", "no-market", rules.hand_size, count(seats), pack)
    whot_start(check.game, rules, seats, view.seat)
    return True


cdef inline bint read_hand(Check* check) noexcept nogil:
    cdef const WhotView* view = check.view
    cdef int index
    for index in range(view.hand.count):
        if not take_card(check, "hand[]", index, view.hand.at[index]):
            return False
    check.game.hands[view.seat] = view.rules.cards.pack ^ check.game.market
    return True


cdef inline bint check_opening(Check* check) noexcept nogil:
    cdef const WhotView* view = check.view
    cdef int seat
    if view.rules.opening != LEAD:
        return refuse(check.fault, "topCard", "card-is-turned-up")
    if (
        view.history.count
        or view.discards.count
        or view.doubling
        or is_set(view.turn)
        or is_set(view.pending_pick)
        or is_set(view.going_again)
        or view.just_drew != ABSENT
        or view.called_suit != ABSENT
    ):
        return refuse(check.fault, "topCard", "opening-was-led")
    for seat in range(view.hand_sizes.count):
        if view.hand_sizes.at[seat] not in (0, view.rules.hand_size):
            return refuse(check.fault, "topCard", "hands-not-as-dealt", view.rules.hand_size)
    return True


cdef inline bint read_top(Check* check) noexcept nogil:
    cdef const WhotView* view = check.view
    cdef const WhotRules* rules = view.rules
    cdef Whot* game = check.game
    cdef Set top = take_card(check, "topCard", NO_INDEX, view.top_card)
    if not (top and check_call(view, check.fault)):
        return False
    whot_set_top(game, lowest(top), ANY_SUIT if view.called_suit == ABSENT else view.called_suit)

    cdef bint goes_on = view.doubling or view.just_drew != ABSENT
    cdef bint says_free = is_set(view.going_again) and rules.play_again == PLAY_ANY
    if not whot_may_free_a_play(rules, game.top):
        if says_free:
            return refuse(check.fault, "goingAgain", "no-other-turn")
    elif view.going_again == ABSENT and not goes_on and not is_set(view.pending_pick):
        return refuse(check.fault, "goingAgain", "going-again-missing")
    if not read_debt(check):
        return False
    game.going_again = says_free and not goes_on and not game.debt
    if goes_on and not (read_doubling(check) if view.doubling else read_drawn_card(check)):
        return False
    whot_find_playable(game)
    return True


cdef inline bint check_call(const WhotView* view, Fault* fault) noexcept nogil:
    if view.top_card != FIRST_WHOT:
        return view.called_suit == ABSENT or refuse(fault, "calledSuit", "call-outlasts-whot")
    if view.called_suit != ABSENT:
        return check_suit(fault, "calledSuit", view.called_suit)
    cdef bint was_turned_up = view.rules.opening == TURN_UP_ANY and not view.discards.count
    return was_turned_up or refuse(fault, "calledSuit", "called-suit-missing")


cdef inline bint read_debt(Check* check) noexcept nogil:
    cdef const WhotView* view = check.view
    cdef const WhotRules* rules = view.rules
    cdef Fault* fault = check.fault
    cdef int top = view.top_card
    cdef int debt = view.pending_pick
    cdef int pick = whot_pick(rules, top)
    cdef int defence = rules.cards.defences[top]
    if view.doubling and not is_set(debt):
        check.game.debt = 0 if debt == 0 and (defence == CANCEL or rules.mixed_defence) else pick
        return True
    if debt == ABSENT and pick and view.just_drew == ABSENT:
        return refuse(fault, "pendingPick", "debt-missing")
    if not is_set(debt):
        return True
    if not pick:
        return refuse(fault, "pendingPick", "not-a-pick-card")

    # Where cards are drawn while a debt grows, a reshuffled pick card can be stacked again.
    cdef bint may_recur = not rules.finish_on_action or has(rules.cards.general_market, top)
    cdef int stack = rules.max_turns if may_recur else WHOT_SUITS
    cdef bint is_mixed = rules.mixed_defence and pick > 1
    cdef int most = pick * (stack if defence == STACK or rules.double_decking else 1)
    if not in_range(fault, "pendingPick", debt, 0, stack * ONE_OF_EACH_PICK if is_mixed else most):
        return False
    check.game.debt = debt
    if is_mixed:
        return debt != 1 or refuse(fault, "pendingPick", "debt-of-one")
    return debt % pick == 0 or refuse(fault, "pendingPick", "debt-uneven", pick, debt)


cdef inline bint read_doubling(Check* check) noexcept nogil:
    cdef Whot* game = check.game
    if check.view.just_drew != ABSENT:
        return refuse(check.fault, "doubling", "doubling-after-draw")
    if not game.rules.double_decking:
        return refuse(check.fault, "doubling", "no-doubling")
    game.run, game.follow_ups = bit(game.top), whot_doubles(game.rules, game.top)
    if not game.follow_ups & game.hands[game.to_move]:
        return refuse(check.fault, "doubling", "nothing-to-double")
    return True


cdef inline bint read_drawn_card(Check* check) noexcept nogil:
    cdef Whot* game = check.game
    cdef Fault* fault = check.fault
    if not check_card(fault, "justDrew", NO_INDEX, check.view.just_drew):
        return False
    if game.rules.after_draw == TURN_ENDS:
        return refuse(fault, "justDrew", "draw-ends-turn")
    if game.debt:
        return refuse(fault, "justDrew", "drew-a-debt")
    game.follow_ups = whot_copy_among(check.view.just_drew, game.hands[game.to_move])
    if not game.follow_ups:
        return refuse(fault, "justDrew", "drawn-card-not-held")
    if not game.follow_ups & whot_matching(game.top, game.suit):
        return refuse(fault, "justDrew", "drawn-card-does-not-fit")
    return True


cdef inline bint read_pile(Check* check) noexcept nogil:
    """Account for the cards that are in no hand and not on top."""
    cdef const WhotView* view = check.view
    cdef Whot* game = check.game
    cdef int pack = count(view.rules.cards.pack)
    cdef int spare = pack - check.in_hands - (view.top_card != ABSENT)
    cdef Set unseen = game.market
    cdef History history
    cdef int index, covered
    if spare < 0:
        return refuse(check.fault, "handSizes", "hands-exceed-pack", pack - spare, pack)
    for index in range(view.discards.count):
        if not take_card(check, "discards[]", index, view.discards.at[index]):
            return False
    if view.discards.count > spare:
        return refuse(check.fault, "discards", "discards-exceed-pack", spare, pack)
    if not (read_market(check, spare) and read_history(check, &history)):
        return False

    cdef int size = UNKNOWN if view.top_card != ABSENT else 0
    if view.market_size != ABSENT:
        size = spare - view.market_size
    game.pile = unseen ^ game.market
    if size == UNKNOWN:
        # A frontend that reshuffles eagerly keeps a card in the market whenever it can.
        covered = covered_since_reshuffle(&history, check.in_hands)
        game.pile = certain_discards(&history, game.pile, unseen, covered, spare - 1)
    elif size != view.discards.count:
        game.pile = certain_discards(&history, game.pile, unseen, size, size)
    game.market &= ~game.pile
    check.position.sight.unseen_discards = UNKNOWN if size == UNKNOWN else size - count(game.pile)
    return True


cdef inline bint read_market(Check* check, int spare) noexcept nogil:
    cdef const WhotView* view = check.view
    cdef Fault* fault = check.fault
    cdef int pack = count(view.rules.cards.pack)
    cdef int size = spare - view.discards.count  # At most.
    cdef const char* field = "handSizes"
    if view.market_size != ABSENT:
        field = "marketSize"
        if not in_range(fault, field, view.market_size, 0, pack):
            return False
        if view.market_size > size:
            return refuse(fault, field, "market-exceeds-pack", size, pack)
        if view.top_card == ABSENT and view.market_size != spare:
            return refuse(fault, field, "market-not-as-dealt", spare)
        size = view.market_size
    check.position.drawable = spare if view.rules.empty_market == RESHUFFLE else size
    if not size and view.rules.empty_market not in (RESHUFFLE, PLAY_ON):
        return refuse(fault, field, "market-empty")
    return True


cdef inline bint read_history(Check* check, History* history) noexcept nogil:
    cdef const WhotView* view = check.view
    cdef Fault* fault = check.fault
    if view.turn != ABSENT and not in_range(fault, "turn", view.turn, 0, MOST_SCORE):
        return False
    if view.turn >= view.rules.max_turns:
        return refuse(fault, "turn", "turns-used-up", view.rules.max_turns)
    if not read_entries(view, history, fault):
        return False
    if not check.trust & TRUST_HISTORY:
        if not (check_top(history, check.game, fault) and check_ending(history, check.game, fault)):
            return False
    check.game.turn = max(view.turn, history.decisions)
    recall_turns(history, check.position)
    return recall_since_last_card(history, check.game, fault)


cdef inline bint read_scores(Check* check) noexcept nogil:
    cdef const WhotView* view = check.view
    cdef int limit = view.rules.match_limit
    cdef int seat
    if not view.scores.count:
        return True
    if not by_seat(check.fault, "scores", view.scores, view.hand_sizes.count, 0, MOST_SCORE):
        return False
    for seat in range(view.scores.count):
        if view.rules.match == ELIMINATION and has(check.game.seats, seat):
            if view.scores.at[seat] >= limit:
                return refuse_at(check.fault, "scores[]", seat, "seat-is-out", seat, limit)
        check.position.sight.scores[seat] = view.scores.at[seat]
    check.position.sight.has_scores = True
    return True
