"""Whot's messages, as the core reads them."""

from messages cimport TurnMessage, TurnMessageList, WhotViewMessage
from messages cimport WhotRulesMessage as RulesMessage
from messages cimport WhotRulesSchema as RULES_SCHEMA  # no-cython-lint

from cardbots.ext.whot.given cimport Turn, Turns
from cardbots.ext.whot.options cimport WhotRules as Rules
from cardbots.ext.whot.options cimport whot_prepare_rules as prepare_rules  # no-cython-lint
from cardbots.ext.whot.request cimport (
    Reading,
    View,
    draw_count_of,
    hand_index_of,
    read_request,
    reply_of,
)
from cardbots.ext.whot.spelling cimport whot_read_card as read_card  # no-cython-lint
from cardbots.ext.whot.spelling cimport whot_read_suit as read_suit  # no-cython-lint
from cardbots.ext.whot.spelling cimport whot_suit_name as suit_name  # no-cython-lint
from cardbots.ext.whot.spelling cimport whot_write_card as write_card  # no-cython-lint
from cardbots.ext.whot.board cimport *
from cardbots.ext.whot.choice cimport *

include "cardbots/ext/search/decide.pxi"
include "answer.pxi"
include "whot_tables.pxi"


cdef bint widen(RulesMessage* given, const char* option) noexcept nogil:
    return False


cdef Turns turns_in(Call* call, TurnMessageList given) noexcept nogil:
    cdef Turn* turns = <Turn*>allocate(call, given.count * sizeof(Turn))
    cdef const TurnMessage* turn
    cdef GivenMove move
    cdef int index
    for index in range(given.count if turns else 0):
        turn = &given.at[index]
        move = GivenMove(ABSENT, card_in(turn.card), suit_in(turn.call), turn.draw, turn.pass_)
        turns[index] = Turn(turn.seat, move, turn.count, turn.penalty)
    return Turns(turns, given.count)


cdef bint read_view(Call* call, const GetMoveRequestMessage* request, View* view) noexcept nogil:
    cdef const WhotViewMessage* given = request.whot
    cdef Rules* rules = <Rules*>allocate(call, sizeof(Rules))
    if not rules or not read_rules(call, given.rules, request.lenient, rules):
        return False
    view[0] = View(
        rules=rules,
        seat=given.seat,
        top_card=card_in(given.top_card),
        called_suit=suit_in(given.called_suit),
        pending_pick=given.pending_pick,
        going_again=given.going_again,
        market_size=given.market_size,
        turn=given.turn,
        just_drew=card_in(given.just_drew),
        doubling=given.doubling,
        hand=cards_in(call, given.hand),
        hand_sizes=numbers_in(given.hand_sizes),
        discards=cards_in(call, given.discards),
        scores=numbers_in(given.scores),
        history=turns_in(call, given.history),
    )
    return True
