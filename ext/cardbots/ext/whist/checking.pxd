# Turns a Whist view into a position, and checks it on the way by replaying it.

from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, bit, count, has, lowest
from cardbots.ext.base.fault cimport (
    MOST_SCORE,
    Fault,
    by_seat,
    in_range,
    naming,
    refuse,
    refuse_at,
)
from cardbots.ext.base.given cimport ABSENT, Entry
from cardbots.ext.whist.given cimport EarlierRound, WhistView
from cardbots.ext.whist.options cimport whist_round_sight
from cardbots.ext.whist.public cimport whist_unseen
from cardbots.ext.whist.replay cimport (
    Replay,
    check_bids,
    check_play,
    check_round_number,
    replay_bids,
    start_round,
    take_card,
    take_plays,
)
from cardbots.ext.whist.rules cimport (
    BLIND,
    FOREHEAD,
    MOST_ROUNDS,
    OPEN,
    SECRET,
    STOCK,
    WHIST_SEATS,
    WHIST_SUITS,
    Whist,
    WhistRules,
    whist_dealer,
    whist_hand_size,
    whist_legal,
    whist_sight,
    whist_suit,
    whist_turns_up_a_card,
)
from cardbots.ext.whist.spelling cimport whist_suit_name
from cardbots.ext.whist.view cimport Position, WhistStanding, whist_play_and_recall

cdef enum:
    NOBODY = -1


cdef struct Check:
    Replay replay
    const WhistView* view
    Position* position
    Set hand
    int finished  # Tricks, forgotten ones included.
    int first_leader  # Who won the last forgotten trick, or NOBODY.


cdef inline bint whist_check_view(
    const WhistView* view, Position* position, Fault* fault, bint for_sample=False
) noexcept nogil:
    """All but its earlier rounds. Once the bids are in, only a sample needs the foreheads."""
    cdef Check check = Check(
        Replay(view.rules, &position.game, 0, fault), view, position, 0, 0, NOBODY
    )
    memset(position, 0, sizeof(Position))
    return (
        read_start(&check)
        and read_sight(&check)
        and read_hand(&check)
        and read_bids(&check)
        and read_foreheads(&check)
        and skip_forgotten_tricks(&check)
        and read_plays(&check)
        and credit_forgotten_tricks(&check)
        and place_dealers_card(&check)
        and check_dealable(&check, view.plays.count)
        and read_match(&check)
        and (not for_sample or read_foreheads_in_play(&check))
    )


cdef inline bint read_start(Check* check) noexcept nogil:
    cdef const WhistView* view = check.view
    cdef EarlierRound own = EarlierRound(
        view.starter, view.cards_per_player, view.trump_card, view.trump_suit, view.bids, view.plays
    )
    if not (
        in_range(check.replay.fault, "seat", view.seat, 0, view.rules.players - 1)
        and start_round(&check.replay, &own, view.round)
    ):
        return False
    check.position.turned_up_unknown = (
        view.trump_card == ABSENT
        and view.rules.trump_from == STOCK
        and whist_turns_up_a_card(view.rules, view.cards_per_player)
    )
    return True


cdef inline bint read_sight(Check* check) noexcept nogil:
    """Where that changes during the match, a view with no `round` shows it by its cards."""
    cdef const WhistView* view = check.view
    if view.rules.one_card_rounds <= BLIND:
        return True
    if view.round == ABSENT:
        check.replay.game.sight = FOREHEAD if view.visible_cards.count else BLIND
        return True
    if not check_round_number(&check.replay, view.round, view.cards_per_player):
        return False
    check.replay.game.sight = whist_round_sight(view.rules, view.round - 1)
    return True


cdef inline bint read_hand(Check* check) noexcept nogil:
    cdef const WhistView* view = check.view
    cdef int index
    for index in range(view.hand.count):
        if not take_card(&check.replay, "hand[]", index, view.hand.at[index], view.seat):
            return False
        check.hand |= bit(view.hand.at[index])
    return True


cdef inline bint read_bids(Check* check) noexcept nogil:
    cdef const WhistView* view = check.view
    if not check_bids(&check.replay, view.bids):
        return False
    if view.rules.bidding == SECRET and view.bids.count < view.rules.players:
        if view.bids.count:
            return refuse(check.replay.fault, "bids", "bids-are-secret")
        check.replay.game.to_move = view.seat  # They are made at once, so ours may come first.
    return replay_bids(&check.replay, view.bids)


cdef inline bint read_foreheads(Check* check) noexcept nogil:
    cdef const Whist* game = check.replay.game
    cdef Fault* fault = check.replay.fault
    if check.hand and whist_sight(game) == FOREHEAD:
        return refuse(fault, "hand", "hand-unseen") or naming(fault, "forehead")
    if check.hand and whist_sight(game) == BLIND:
        return refuse(fault, "hand", "hand-unseen") or naming(fault, "blind")
    if game.size != 1 or game.sight != FOREHEAD:
        return not check.view.visible_cards.count or refuse(fault, "visibleCards", "no-foreheads")
    # In play, the one card must be played whatever the others hold.
    return not game.bids_left or place_visible_cards(check)


cdef inline bint read_foreheads_in_play(Check* check) noexcept nogil:
    if check.replay.game.bids_left or not check.view.visible_cards.count:
        return True
    return place_visible_cards(check) and check_dealable(check, False)


cdef inline bint place_visible_cards(Check* check) noexcept nogil:
    cdef const WhistView* view = check.view
    cdef Whist* game = check.replay.game
    cdef Fault* fault = check.replay.fault
    cdef Set missing = below(view.rules.players) ^ bit(view.seat)
    cdef Entry card
    cdef int index
    for index in range(view.visible_cards.count):
        card = view.visible_cards.at[index]
        if not in_range(fault, "visibleCards[].seat", card.seat, 0, view.rules.players - 1, index):
            return False
        if not has(missing, card.seat):
            return refuse_at(fault, "visibleCards[].seat", index, "forehead-twice", card.seat)
        missing ^= bit(card.seat)
        if not whist_hand_size(game, card.seat):
            continue
        if not take_card(&check.replay, "visibleCards[].card", index, card.value, card.seat):
            return False
        if card.seat == whist_dealer(game) and game.dealers_card & ~bit(card.value):
            return refuse_at(fault, "visibleCards[].card", index, "dealers-forehead")
        game.hands[card.seat] = bit(card.value)
    if missing and game.bids_left:
        return refuse(fault, "visibleCards", "forehead-missing", lowest(missing))
    return True


cdef inline bint skip_forgotten_tricks(Check* check) noexcept nogil:
    """Move on to the first trick in `plays`."""
    cdef const WhistView* view = check.view
    cdef Whist* game = check.replay.game
    cdef Fault* fault = check.replay.fault
    cdef int players = view.rules.players
    cdef int listed = view.plays.count // players
    cdef int seat
    if view.plays.count and game.bids_left:
        return refuse(fault, "plays", "play-before-bids", game.to_move)
    if not view.tricks_won.count:
        check.finished = listed
    elif not by_seat(fault, "tricksWon", view.tricks_won, players, 0, game.size):
        return False
    for seat in range(view.tricks_won.count):
        check.finished += view.tricks_won.at[seat]
    if check.finished and game.bids_left:
        return refuse(fault, "tricksWon", "trick-before-bids")
    if check.finished < listed:
        return refuse(fault, "tricksWon", "too-few-tricks", check.finished, listed)
    if check.finished == listed:
        return listed < game.size or refuse(fault, "plays", "round-finished")
    if check.finished >= game.size:
        return refuse(fault, "tricksWon", "round-finished")
    check.first_leader = game.to_move = view.plays.at[0].seat if view.plays.count else view.seat
    game.tricks_left -= check.finished - listed
    return in_range(fault, "plays[].seat", game.to_move, 0, players - 1, 0)


cdef inline bint read_plays(Check* check) noexcept nogil:
    cdef const WhistView* view = check.view
    cdef Whist* game = check.replay.game
    cdef Fault* fault = check.replay.fault
    cdef Set dealt = check.hand
    cdef Entry play
    cdef int index
    if not take_plays(&check.replay, view.plays):
        return False
    for index in range(view.plays.count):
        if view.plays.at[index].seat == view.seat:
            dealt |= bit(view.plays.at[index].value)
    game.hands[view.seat] = dealt

    for index in range(view.plays.count):
        play = view.plays.at[index]
        if not check_play(&check.replay, play, index):
            if 0 <= play.seat < view.rules.players and play.seat != game.to_move:
                hint_at_tricks_won(check, dealt, "play-out-of-turn-or-forgot")
            return False
        if play.seat == view.seat and not has(whist_legal(game), play.value):
            return refuse_revoke(game, index, fault)
        whist_play_and_recall(check.position, play.value)

    if game.to_move != view.seat:
        refuse(fault, "seat", "not-to-move", game.to_move, view.seat)
        return hint_at_tricks_won(check, dealt, "not-to-move-or-forgot")
    if view.hand.count != game.size - check.finished and whist_sight(game) == OPEN:
        refuse(fault, "hand", "hand-size", view.hand.count, game.size, check.finished)
        return hint_at_tricks_won(check, dealt, "hand-size-or-forgot")
    return True


cdef inline bint refuse_revoke(const Whist* game, int index, Fault* fault) noexcept nogil:
    if game.hands[game.to_move] & game.led:
        refuse_at(fault, "plays[].card", index, "must-follow", game.to_move)
    else:
        refuse_at(fault, "plays[].card", index, "must-trump", game.to_move)
    return naming(fault, whist_suit_name(lowest(game.led) >> 4))


cdef inline bint hint_at_tricks_won(Check* check, Set dealt, const char* code) noexcept nogil:
    """Give a fault just made this code, if forgotten tricks would explain it."""
    cdef const Whist* game = check.replay.game
    if count(dealt) < game.size and not check.view.tricks_won.count and not game.bids_left:
        check.replay.fault.code = code
    return False


cdef inline bint credit_forgotten_tricks(Check* check) noexcept nogil:
    cdef Position* position = check.position
    cdef int seat, claimed, least
    for seat in range(check.view.tricks_won.count):
        claimed = check.view.tricks_won.at[seat]
        least = position.game.won[seat] + (seat == check.first_leader)
        if claimed < least:
            return refuse_at(
                check.replay.fault, "tricksWon[]", seat, "tricks-denied", claimed, seat, least
            )
        position.recall.start.won[seat] += claimed - position.game.won[seat]
        position.game.won[seat] = claimed
    return True


cdef inline bint place_dealers_card(Check* check) noexcept nogil:
    """Unless the view has named it, it is in the dealer's hand or in a forgotten trick."""
    cdef Whist* game = check.replay.game
    cdef int dealer = whist_dealer(game)
    cdef Set card = game.dealers_card
    if not card & check.replay.unnamed:
        return True
    if whist_hand_size(game, dealer) and not game.hands[dealer] and not game.lacks[dealer] & card:
        game.hands[dealer] = card
    elif check.first_leader != NOBODY:
        game.shown |= card
    elif dealer == check.view.seat:
        return refuse(check.replay.fault, "hand", "hand-lacks-trump-card")
    else:
        return refuse(check.replay.fault, "plays", "dealer-lacks-trump-card", dealer)
    return True


cdef inline bint check_dealable(Check* check, bint blames_plays) noexcept nogil:
    if is_dealable(check.position):
        return True
    if blames_plays:
        return refuse(check.replay.fault, "plays", "no-deal-fits")
    return refuse(check.replay.fault, "trumpSuit", "no-trump-left")


cdef inline bint is_dealable(const Position* position) noexcept nogil:
    """Can the unseen cards fill the other hands, given the suits that each has shown out of?

    By Hall's theorem they can, unless some set of suits has too few cards for the seats that are
    confined to it.
    """
    cdef const Whist* game = &position.game
    cdef Set unseen = whist_unseen(game)
    cdef int wanted[WHIST_SEATS]
    cdef Set suits
    cdef int choice, suit, seat, needed
    for seat in range(game.rules.players):
        unseen &= ~game.hands[seat]
        wanted[seat] = whist_hand_size(game, seat) - count(game.hands[seat])
    for choice in range(1 << WHIST_SUITS):
        suits = 0
        for suit in range(WHIST_SUITS):
            suits |= whist_suit(suit) * has(choice, suit)
        needed = position.turned_up_unknown and (suits & game.trumps) != 0
        for seat in range(game.rules.players):
            if not game.rules.pack & ~game.lacks[seat] & ~suits:
                needed += wanted[seat]
        if needed and needed > count(unseen & suits):
            return False
    return True


cdef inline bint read_match(Check* check) noexcept nogil:
    cdef const WhistView* view = check.view
    cdef const WhistRules* rules = view.rules
    cdef Fault* fault = check.replay.fault
    # With streaks off, a frontend's own count is harmless.
    cdef int longest = (rules.streak_length or <int>MOST_ROUNDS) - 1
    cdef int seat
    if view.streaks.count:
        if not by_seat(fault, "streaks", view.streaks, rules.players, -longest, longest):
            return False
        for seat in range(rules.players):
            check.replay.game.streaks[seat] = view.streaks.at[seat]
    if view.scores.count:
        if not by_seat(fault, "scores", view.scores, rules.players, -MOST_SCORE, MOST_SCORE):
            return False
    check.position.standing.rounds_left = -1
    if view.round == ABSENT:
        return True
    if not check_round_number(&check.replay, view.round, view.cards_per_player):
        return False
    if view.scores.count:
        read_standing(view, &check.position.standing)
    return True


cdef inline void read_standing(const WhistView* view, WhistStanding* standing) noexcept nogil:
    cdef int seat, index
    for seat in range(view.scores.count):
        standing.scores[seat] = view.scores.at[seat]
    standing.rounds_played = view.round - 1
    standing.rounds_left = view.rules.round_count - view.round
    for index in range(view.round - 1):
        standing.cards_played += view.rules.round_sizes[index]
    for index in range(view.round, view.rules.round_count):
        standing.cards_left += view.rules.round_sizes[index]
