"""Hands Python's Whot views and moves to the core, which checks them."""

from cardbots.ext.whot cimport checking
from cardbots.ext.whot.allowed cimport (
    check_listed_cards,
    codes_named,
    draw_count,
    hand_index,
    legal_in,
    obey,
    read_code,
    reply_to,
    restrict,
)
from cardbots.ext.whot.bindings cimport Rules, State
from cardbots.ext.whot.checking cimport whot_check_view, whot_may_free_a_play
from cardbots.ext.whot.codes cimport whot_copy_among
from cardbots.ext.whot.given cimport Turn, Turns, WhotView
from cardbots.ext.whot.pack cimport WHOT_SUITS
from cardbots.ext.whot.rebuilding cimport Rebuilt, likely_call, whot_rebuild
from cardbots.ext.whot.spelling cimport whot_read_card as read_card
from cardbots.ext.whot.spelling cimport whot_read_suit as read_suit
from cardbots.ext.whot.spelling cimport whot_suit_name as name_of_suit
from cardbots.ext.whot.spelling cimport whot_write_card as write_card

include "../base/reader.pxi"

SUITS = WHOT_SUITS
TRUST_HISTORY = checking.TRUST_HISTORY
TRUST_DEBT = checking.TRUST_DEBT


cdef Turn turn_of(entry):
    """A `Turn`, or a `Penalty`, which is the shorter."""
    cdef GivenMove no_move = GivenMove(ABSENT, ABSENT, ABSENT, False, False)
    if not isinstance(entry, tuple):
        raise TypeError("not an entry of a history")
    cdef tuple fields = <tuple>entry
    if len(fields) > 2:
        return Turn(number_of(fields[0]), move_of(fields[1]), number_of(fields[2]), ABSENT)
    cdef int cards = max(number_of(entry.cards), UNREADABLE)
    return Turn(number_of(entry.seat), no_move, ABSENT, cards)


cdef Turns turns_of(history, list memory):
    cdef tuple items = tuple(history)
    cdef Turn* turns = <Turn*>room_for(len(items) * sizeof(Turn), memory)
    cdef int index
    for index in range(len(items)):
        turns[index] = turn_of(items[index])
    return Turns(turns, len(items))


cdef WhotView view_of(view, Rules rules, list memory):
    going_again = view.going_again
    return WhotView(
        rules=&rules.rules,
        seat=number_of(view.seat),
        top_card=card_of(view.top_card),
        called_suit=suit_of(view.called_suit),
        pending_pick=number_of(view.pending_pick),
        going_again=ABSENT if going_again is None else <int>bool(going_again),
        market_size=number_of(view.market_size),
        turn=number_of(view.turn),
        just_drew=card_of(view.just_drew),
        doubling=view.doubling,
        hand=numbers_of(view.hand, card_of, memory),
        hand_sizes=numbers_of(view.hand_sizes, number_of, memory),
        discards=numbers_of(view.discards, card_of, memory),
        scores=numbers_of(view.scores or (), number_of, memory),
        history=turns_of(view.history, memory),
    )


def checked(view, Rules rules not None, int trust=0):
    cdef Fault fault
    cdef list memory = []
    cdef WhotView given = view_of(view, rules, memory)
    cdef State state = State.__new__(State)
    state.rules = rules
    require(whot_check_view(&given, &state.position, &fault, trust), &fault)
    return state


def copy_among(int card, Set available):
    return whot_copy_among(card, available)


def may_free_a_play(Rules rules not None, int top):
    return whot_may_free_a_play(&rules.rules, top)


def call_for(hand, moves):
    cdef list memory = []
    return suit_name(likely_call(numbers_of(hand, number_of, memory), moves_of(moves, memory)))


def rebuilt(view, Rules rules not None, moves):
    cdef Fault fault
    cdef Rebuilt work
    cdef list memory = []
    cdef WhotView given = view_of(view, rules, memory)
    require(whot_rebuild(&given, moves_of(moves, memory), &work, &fault), &fault)
    cdef const WhotView* draft = &work.draft.view
    return {
        "seat": draft.seat,
        "top_card": card_name(draft.top_card),
        "called_suit": suit_name(draft.called_suit),
        "pending_pick": draft.pending_pick,
        "going_again": None if draft.going_again == ABSENT else draft.going_again != 0,
        "market_size": if_given(draft.market_size),
        "turn": if_given(draft.turn),
        "just_drew": card_name(draft.just_drew),
        "doubling": draft.doubling,
        "hand": [card_name(card) for card in as_list(draft.hand)],
        "hand_sizes": as_list(draft.hand_sizes),
        "discards": view.discards if draft.discards.count else (),
        "scores": as_list(draft.scores),
        "history": view.history if draft.history.count else (),
    }, {
        "whots": draft.rules.whots,
        "hand_size": draft.rules.hand_size,
        "empty_market": draft.rules.empty_market,
        "match": draft.rules.match,
    }
