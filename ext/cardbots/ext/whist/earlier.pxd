# Checks a view's earlier rounds, by replaying each in full under the view's rules.

from cardbots.ext.base.fault cimport Fault, Warnings, refuse, warn, within
from cardbots.ext.base.given cimport ABSENT
from cardbots.ext.whist.given cimport EarlierRound, WhistView
from cardbots.ext.whist.options cimport whist_round_sight
from cardbots.ext.whist.replay cimport (
    Replay,
    check_bids,
    check_play,
    replay_bids,
    start_round,
    take_plays,
)
from cardbots.ext.whist.rules cimport (
    MOST_ROUNDS,
    STOCK,
    Whist,
    WhistRules,
    whist_dealer,
    whist_play,
    whist_turns_up_a_card,
)
from cardbots.ext.whist.view cimport FinishedRound, Position

cdef enum:
    MOST_EARLIER_ROUNDS = MOST_ROUNDS
    UNKNOWN_SIGHT = -1


cdef inline bint check_earlier_round(
    const WhistRules* rules, const EarlierRound* given, FinishedRound* finished, Fault* fault
) noexcept nogil:
    """Fills in all but the sight."""
    cdef Whist game
    cdef Replay replay = Replay(rules, &game, 0, fault)
    cdef int index
    if not (start_round(&replay, given, ABSENT) and check_bids(&replay, given.bids)):
        return False
    if given.bids.count != rules.players:
        return refuse(fault, "bids", "not-by-seat", rules.players, given.bids.count)
    cdef int cards = game.size * rules.players
    if given.plays.count != cards:
        return refuse(fault, "plays", "round-unfinished", cards, given.plays.count)
    finished.trumps, finished.turned_up = game.trumps, game.shown | game.dealers_card
    finished.size, finished.starter = game.size, game.starter
    if not (replay_bids(&replay, given.bids) and take_plays(&replay, given.plays)):
        return False
    finished.bids = game.bids
    # Every card that was held gets played, so any revoke shows as a suit that was lacked.
    for index in range(cards):
        if not check_play(&replay, given.plays.at[index], index):
            return False
        finished.cards[index] = given.plays.at[index].value
        whist_play(&game, finished.cards[index])
    if game.dealers_card & replay.unnamed:
        return refuse(fault, "plays", "dealer-lacks-trump-card", whist_dealer(&game))
    if rules.trump_from == STOCK and whist_turns_up_a_card(rules, game.size):
        if not game.trumps & (replay.unnamed | finished.turned_up):
            return refuse(fault, "trumpSuit", "no-trump-left")
    return True


cdef inline int earlier_sight(const WhistView* view, int index) noexcept nogil:
    """Where it changes during the match, the rounds listed around this one must settle it."""
    cdef const WhistRules* rules = view.rules
    cdef int played = rules.round_count - 1 if view.round == ABSENT else view.round - 1
    cdef int latest = max(index, played - view.earlier_rounds.count + index)
    cdef int sight = whist_round_sight(rules, index)
    return sight if sight == whist_round_sight(rules, latest) else UNKNOWN_SIGHT


cdef inline bint check_earlier_count(int rounds, Fault* fault) noexcept nogil:
    return rounds <= MOST_EARLIER_ROUNDS or refuse(
        fault, "earlierRounds", "list-too-long", rounds, MOST_EARLIER_ROUNDS
    )


cdef inline bint read_earlier_rounds(
    const WhistView* view,
    Position* position,
    FinishedRound* memory,
    Warnings* warnings,
    Fault* fault,
) noexcept nogil:
    """Once their number and all else is checked. Given `warnings`, a faulty one is left out."""
    cdef FinishedRound* finished = memory
    cdef int index, sight
    for index in range(view.earlier_rounds.count):
        if check_earlier_round(view.rules, &view.earlier_rounds.at[index], finished, fault):
            sight = earlier_sight(view, index)
            finished.sight = max(sight, 0)
            # Nothing can be read into a bid without knowing which cards the bidder saw.
            finished += sight != UNKNOWN_SIGHT or finished.size > 1
            continue
        within(fault, "earlierRounds[]", index)
        if not warnings:
            return False
        within(fault, "whist")
        warn(warnings, fault, "round-left-out")
    position.earlier, position.earlier_count = memory, finished - memory
    return True
