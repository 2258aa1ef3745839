# Checks a Whot view's history, and takes from it what the rest of the view does not show.
#
# Only its end is held against the position. Reshuffles need not be marked, so older entries may
# well name a card twice, or one in a hand.

from cardbots.ext.base.bits cimport Set, below, bit, count, has, highest, or_else
from cardbots.ext.base.fault cimport Fault, check_move, in_range, refuse, within
from cardbots.ext.base.given cimport ABSENT
from cardbots.ext.base.spelling cimport write_text
from cardbots.ext.whot.codes cimport check_whot_move, whot_code, whot_copy_among
from cardbots.ext.whot.given cimport Turn, WhotView
from cardbots.ext.whot.options cimport (
    LEAD,
    PLAY_ANY,
    PLAY_ON,
    RESHUFFLE,
    STACK,
    TURN_ENDS,
    WhotRules,
)
from cardbots.ext.whot.pack cimport ANY_SUIT, FIRST_WHOT, WHOT_NUMBER_OF, WHOT_WITH_NUMBER
from cardbots.ext.whot.rules cimport (
    CALL,
    DRAW,
    LAST_WHOT,
    PASS,
    Whot,
    whot_debt_after,
    whot_doubles,
    whot_pick,
    whot_seat_after,
    whot_seat_after_run,
)
from cardbots.ext.whot.spelling cimport whot_suit_name, whot_write_card
from cardbots.ext.whot.view cimport PENALTY, RECALLED_TURNS, Position, WhotTurn

cdef enum:
    NO_ENTRY = -1


cdef struct History:
    const WhotView* view
    int decisions  # How many: a penalty is none.
    int cards  # How many were played.
    int last_decision  # Its index, or NO_ENTRY. Likewise the next.
    int last_card


cdef inline int code_at(const History* history, int index) noexcept nogil:
    cdef const Turn* turn = &history.view.history.at[index]
    return whot_code(turn.move) if turn.penalty == ABSENT else PENALTY


cdef inline int seat_at(const History* history, int index) noexcept nogil:
    return history.view.history.at[index].seat


cdef inline int decision_before(const History* history, int index) noexcept nogil:
    index -= 1
    while index != NO_ENTRY and code_at(history, index) == PENALTY:
        index -= 1
    return index


cdef inline bint check_form(const Turn* turn, Fault* fault) noexcept nogil:
    if turn.penalty == ABSENT:
        return check_move(fault, turn.move)
    if max(turn.move.card, turn.move.call) != ABSENT or turn.move.draw or turn.move.passes:
        return refuse(fault, "", "move-and-penalty")
    return True


cdef inline bint check_entry(const WhotView* view, const Turn* turn, Fault* fault) noexcept nogil:
    cdef int pack = count(view.rules.cards.pack)
    if not in_range(fault, "seat", turn.seat, 0, view.hand_sizes.count - 1):
        return False
    if not view.hand_sizes.at[turn.seat]:
        return refuse(fault, "seat", "mover-has-no-cards", turn.seat)
    if turn.penalty != ABSENT:
        return check_form(turn, fault) and in_range(fault, "penalty", turn.penalty, 0, pack)
    if not check_whot_move(turn.move, fault):
        return False
    if whot_code(turn.move) == LAST_WHOT:
        return refuse(fault, "call", "call-missing")
    return turn.count == ABSENT or in_range(fault, "count", turn.count, 0, pack)


cdef inline bint read_entries(const WhotView* view, History* history, Fault* fault) noexcept nogil:
    cdef int index, code
    history[0] = History(view, 0, 0, NO_ENTRY, NO_ENTRY)
    for index in range(view.history.count):
        if not check_entry(view, &view.history.at[index], fault):
            return within(fault, "history[]", index)
        code = code_at(history, index)
        if code != PENALTY:
            history.decisions += 1
            history.last_decision = index
        if code < DRAW:
            history.cards += 1
            history.last_card = index
    if history.decisions >= view.rules.max_turns:
        return refuse(fault, "history", "turns-used-up", view.rules.max_turns)
    if view.turn != ABSENT and view.turn < history.decisions:
        return refuse(fault, "turn", "turn-before-history", view.turn, history.decisions)
    return True


cdef inline void write_move(char* end, int code) noexcept nogil:
    end = whot_write_card(end, code)
    if code >= CALL:
        write_text(write_text(end, " "), whot_suit_name(code - CALL))


cdef inline bint check_top(const History* history, const Whot* game, Fault* fault) noexcept nogil:
    if not history.cards:
        return True
    if game.suit == ANY_SUIT:
        return refuse(fault, "calledSuit", "whot-was-played")
    cdef int on_top = game.top if game.top < FIRST_WHOT else CALL + game.suit
    if code_at(history, history.last_card) == on_top:
        return True
    refuse(fault, "history", "another-top-card")
    write_move(fault.words[0], code_at(history, history.last_card))
    write_move(fault.words[1], on_top)
    return False


cdef inline bint check_ending(
    const History* history, const Whot* game, Fault* fault
) noexcept nogil:
    cdef const WhotRules* rules = game.rules
    if not history.decisions:
        return True
    cdef int code = code_at(history, history.last_decision)
    cdef bint is_own = seat_at(history, history.last_decision) == game.to_move
    if game.run:
        return (is_own and code < DRAW) or refuse(fault, "doubling", "not-after-own-card")
    if game.follow_ups:
        return (is_own and code == DRAW) or refuse(fault, "justDrew", "not-after-own-draw")
    if code == PASS and not rules.double_decking and rules.after_draw == TURN_ENDS:
        return refuse(fault, "history", "ends-with-pass")
    if not check_follower(history, game, fault):
        return False
    if code == DRAW and not market_goes_round(game):
        if game.debt:
            return refuse(fault, "pendingPick", "cleared-by-draw")
        return not game.going_again or refuse(fault, "goingAgain", "cleared-by-draw")
    if rules.play_again == PLAY_ANY and has(rules.cards.go_again, code) and not game.going_again:
        return refuse(fault, "goingAgain", "must-be-going-again")
    return rules.double_decking or not whot_pick(rules, code) or check_debt(history, game, fault)


cdef inline bint market_goes_round(const Whot* game) noexcept nogil:
    """Whether the top card is a general market that the seats pay or answer one by one."""
    return whot_pick(game.rules, game.top) == 1


cdef inline Set adding_up(const Whot* game) noexcept nogil:
    """The cards that may share a turn with the top card, and whose effects add up with its own."""
    cdef Set doubles = whot_doubles(game.rules, game.top)
    return doubles & WHOT_WITH_NUMBER[WHOT_NUMBER_OF[game.top]] if doubles else 0


cdef inline bint check_follower(
    const History* history, const Whot* game, Fault* fault
) noexcept nogil:
    """A history may start in mid-turn, so several seats may be next."""
    cdef int seat = seat_at(history, history.last_decision)
    cdef int code = code_at(history, history.last_decision)
    cdef int likeliest = whot_seat_after(game, seat)
    cdef Set followers = 0
    cdef Set run = adding_up(game)
    if code != DRAW:
        while run:
            followers |= bit(whot_seat_after_run(game, seat, run | bit(game.top)))
            run = (run - 1) & adding_up(game)
        followers |= bit(whot_seat_after_run(game, seat, bit(game.top)))
        if code != PASS or game.rules.after_draw == TURN_ENDS:
            likeliest = whot_seat_after_run(game, seat, bit(game.top))
    elif market_goes_round(game):
        followers = bit(whot_seat_after(game, likeliest))
    if has(followers | bit(likeliest), game.to_move):
        return True
    return refuse(fault, "seat", "not-next-by-history", likeliest, game.to_move)


cdef inline bint check_debt(const History* history, const Whot* game, Fault* fault) noexcept nogil:
    """Hold the debt against the run of pick cards that ends the history."""
    cdef const WhotRules* rules = game.rules
    cdef bint only_grows = not rules.mixed_defence
    cdef int index = history.last_decision
    cdef int length = 0
    cdef int owed = 0
    cdef int first = index
    cdef int top = game.top
    cdef int code
    while index != NO_ENTRY and whot_pick(rules, code_at(history, index)):
        top = code_at(history, index)
        if whot_pick(rules, top) == 1:
            return True  # Draws may come between a general market and its answer.
        only_grows &= rules.cards.defences[top] == STACK
        first, length, index = index, length + 1, decision_before(history, index)
    for index in range(first, history.last_decision + 1):
        code = code_at(history, index)
        if code != PENALTY:
            owed, top = whot_debt_after(rules, owed, top, code), code
    if length == history.decisions and history.view.turn != length:  # It may have begun earlier.
        owed = max(game.debt, owed) if only_grows else game.debt
    return game.debt == owed or refuse(fault, "pendingPick", "debt-by-history", game.debt, owed)


cdef inline void recall_turns(const History* history, Position* position) noexcept nogil:
    cdef int total = history.view.history.count
    cdef int first = max(0, total - RECALLED_TURNS)
    cdef const Turn* turn
    cdef int index, drawn
    position.sight.turn_count = total - first
    for index in range(first, total):
        turn = &history.view.history.at[index]
        drawn = max(-1, turn.count) if turn.penalty == ABSENT else turn.penalty
        position.sight.turns[index - first] = WhotTurn(turn.seat, code_at(history, index), drawn)


cdef inline bint recall_since_last_card(
    const History* history, Whot* game, Fault* fault
) noexcept nogil:
    """Fill in what only a history shows. Without one, the least that can have happened."""
    cdef int index = history.last_decision
    while game.run and index != NO_ENTRY and seat_at(history, index) == game.to_move:
        if not has(adding_up(game), code_at(history, index)):
            break
        game.run |= bit(code_at(history, index))
        index = decision_before(history, index)

    if history.cards:
        game.sender = seat_at(history, history.last_card)
    else:
        game.sender = highest(or_else(game.seats & below(game.to_move), game.seats))

    index = history.last_decision
    while index != NO_ENTRY and code_at(history, index) == DRAW:
        if history.view.history.at[index].count != 0:
            break
        game.passed |= bit(seat_at(history, index))
        index = decision_before(history, index)
    if game.rules.empty_market == PLAY_ON and game.passed == game.seats:
        return refuse(fault, "history", "all-have-passed")
    return True


cdef inline Set certain_discards(
    const History* history, Set pile, Set unseen, int covered, int room
) noexcept nogil:
    """Add the last cards to be `covered` to the pile, up to `room` cards in all."""
    cdef int index = history.last_card - 1
    cdef Set card
    while index >= 0 and covered:
        if code_at(history, index) < DRAW:
            card = whot_copy_among(code_at(history, index), unseen)
            if count(pile | card) <= room:
                pile, unseen = pile | card, unseen ^ card
            covered -= 1
        index -= 1
    return pile


cdef inline int covered_since_reshuffle(const History* history, int in_hands) noexcept nogil:
    """At least how many of the history's cards no reshuffle can have moved."""
    cdef const WhotView* view = history.view
    cdef const WhotRules* rules = view.rules
    cdef int most_played
    if rules.empty_market != RESHUFFLE:
        return history.cards
    if view.turn != ABSENT:
        most_played = history.cards + view.turn - history.decisions + (rules.opening != LEAD)
        if in_hands + most_played < count(rules.cards.pack):
            return history.cards
    cdef Set may_draw = rules.cards.actions
    if rules.finish_on_action:
        may_draw = rules.cards.general_market
    cdef int index = view.history.count - 1
    while index != NO_ENTRY and has(below(DRAW) & ~may_draw, code_at(history, index)):
        index -= 1
    return view.history.count - 1 - index
