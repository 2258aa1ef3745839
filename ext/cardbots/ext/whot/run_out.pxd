# Finds a forced win: an order in which the whole hand goes before anyone else has a choice.
#
# It is a path through the cards, each of which must match the last and bring the turn back. The
# search is depth first. It gives up a line as soon as the cards left are not all linked to the
# top one, which in a pack this dense is what nearly every failure comes down to.

from libc.limits cimport INT_MAX as NEVER

from cardbots.ext.base.bits cimport Set, bit, count, has, is_single, lowest, pop_lowest
from cardbots.ext.whot.options cimport (
    BY_EITHER,
    BY_SUIT,
    COUNT,
    FEWEST_CARDS,
    PLAY_ANY,
    PLAY_ON,
    TURN_AGAIN,
    WhotRules,
)
from cardbots.ext.whot.pack cimport FIRST_WHOT, WHOT_SUIT_OF, WHOT_WITH_SUIT
from cardbots.ext.whot.public cimport UNKNOWN_SIZE
from cardbots.ext.whot.rules cimport (
    LAST_WHOT,
    PASS,
    Whot,
    whot_covers,
    whot_debt_after,
    whot_doubles,
    whot_matching,
    whot_pick,
    whot_seat_after_run,
)
from cardbots.ext.whot.tuning cimport RUN_OUT_STEPS


cdef struct RunOut:
    const Whot* game
    Set unanswerable  # The cards whose debt no other seat can answer, and that bring the turn back.
    Set links  # The cards after which the turn may come back.
    int most_drawn  # By the others, before the market's end could spoil the run.
    int drawn_to_empty  # After which even an action card goes out, as there is nothing to draw.
    int steps_left


cdef inline bint are_linked(Set cards, int top) noexcept nogil:
    cdef Set frontier = bit(top)
    cdef Set reached
    cdef int card
    while frontier and cards:
        card = pop_lowest(&frontier)
        reached = cards & whot_matching(card, WHOT_SUIT_OF[card])
        cards ^= reached
        frontier |= reached
    return not cards


cdef inline bint may_run_out(const RunOut* plan, Set hand, int top) noexcept nogil:
    """A quick test that rules out most hands."""
    cdef const WhotRules* rules = plan.game.rules
    cdef Set last = hand & ~plan.links  # These give up the turn, so they must go together.
    if last and last & ~(bit(lowest(last)) | whot_doubles(rules, lowest(last))):
        return False
    if rules.play_again == PLAY_ANY:
        return True
    if not are_linked(hand & plan.links, top):
        return False
    cdef Set before_last = hand & plan.links if hand & plan.links else bit(top)
    cdef int card
    while last and before_last:
        card = pop_lowest(&before_last)
        if last & whot_matching(card, WHOT_SUIT_OF[card]):
            return True
    return not last


cdef inline bint runs_on(
    RunOut* plan, Set hand, Set run, int top, int debt, int drawn
) noexcept nogil:
    """End the turn that played `run`. `drawn` counts the cards that the others have taken."""
    cdef const Whot* game = plan.game
    cdef const WhotRules* rules = game.rules
    cdef int others = count(game.seats) - 1
    cdef bint goes_again = has(rules.cards.go_again, top)
    cdef int card
    if debt:
        if not has(plan.unanswerable, top):
            return False
        goes_again = has(rules.cards.pick_one, top)
        drawn += debt * others
    elif whot_seat_after_run(game, game.to_move, run) != game.to_move:
        return False
    elif has(rules.cards.general_market, top):
        drawn += count(run) * others
    if drawn > plan.most_drawn:
        return False
    cdef Set followers = hand
    if not (goes_again and rules.play_again == PLAY_ANY):
        followers &= whot_matching(top, WHOT_SUIT_OF[top])
    while followers:
        card = pop_lowest(&followers)
        if runs_out(plan, hand ^ bit(card), bit(card), card, whot_pick(rules, card), drawn):
            return True
    return False


cdef inline bint runs_out(
    RunOut* plan, Set hand, Set run, int top, int debt, int drawn
) noexcept nogil:
    """Now that `top` has been played, and has joined `run`."""
    cdef const WhotRules* rules = plan.game.rules
    cdef Set doubles = hand & whot_doubles(rules, top)
    if not hand:
        if rules.finish_on_action or not has(rules.cards.actions, top):
            return True
        return drawn >= plan.drawn_to_empty
    plan.steps_left -= 1
    if top >= FIRST_WHOT or plan.steps_left < 0 or not may_run_out(plan, hand, top):
        return False
    while doubles:
        if doubles_out(plan, hand, run, top, debt, drawn, pop_lowest(&doubles)):
            return True
    return runs_on(plan, hand, run, top, debt, drawn)


cdef inline bint doubles_out(
    RunOut* plan, Set hand, Set run, int top, int debt, int drawn, int card
) noexcept nogil:
    """Go on with the turn by playing `card`."""
    if whot_covers(card, top):
        run = debt = 0
    debt += whot_pick(plan.game.rules, card)
    return runs_out(plan, hand ^ bit(card), run | bit(card), card, debt, drawn)


cdef inline Set linking_cards(const Whot* game, Set unanswerable) noexcept nogil:
    """Those that bring the turn back, or that may be doubled by one that does."""
    cdef const WhotRules* rules = game.rules
    cdef Set links = (
        rules.cards.go_again | rules.cards.skip_one | rules.cards.skip_two | unanswerable
    )
    cdef Set held = links & game.hands[game.to_move]
    if rules.double_decking_by == BY_EITHER:
        return links | rules.cards.doubles
    while held and rules.double_decking and rules.double_decking_by == BY_SUIT:
        links |= WHOT_WITH_SUIT[WHOT_SUIT_OF[pop_lowest(&held)]]
    return links


cdef inline Set unanswerable_cards(const Whot* game, Set elsewhere) noexcept nogil:
    cdef const WhotRules* rules = game.rules
    cdef Set picks = rules.cards.pick_one * (rules.general_market_turn == TURN_AGAIN)
    cdef Set found = 0
    cdef int card
    if count(game.seats) == 2:
        picks |= rules.cards.pick_two | rules.cards.pick_three
    picks &= game.hands[game.to_move] | game.run
    while picks:
        card = pop_lowest(&picks)
        if not rules.cards.answers[card] & elsewhere:
            found |= bit(card)
    return found


cdef inline bint finds_run(
    const Whot* game, int move, Set elsewhere, int most_drawn, int drawn_to_empty
) noexcept nogil:
    cdef const WhotRules* rules = game.rules
    cdef Set hand = game.hands[game.to_move]
    cdef Set unanswerable = unanswerable_cards(game, elsewhere)
    cdef Set links = linking_cards(game, unanswerable)
    cdef RunOut plan = RunOut(game, unanswerable, links, most_drawn, drawn_to_empty, RUN_OUT_STEPS)
    if move == PASS:
        return runs_on(&plan, hand, game.run, game.top, game.debt, 0)
    if game.run:
        return doubles_out(&plan, hand, game.run, game.top, game.debt, 0, move)
    cdef int debt = whot_debt_after(rules, game.debt, game.top, move)
    return runs_out(&plan, hand ^ bit(move), bit(move), move, debt, 0)


cdef inline bint may_meet_turn_limit(const Whot* game) noexcept nogil:
    """Each card but the last may take a pass and a draw by every other seat as well."""
    cdef int turns = (count(game.hands[game.to_move]) - 1) * (count(game.seats) + 1)
    return game.turn + turns + (game.run != 0) * count(game.seats) >= game.rules.max_turns


cdef inline bint goes_out(const Whot* game, int move, Set unseen, int market) noexcept nogil:
    """`market` is its size, or UNKNOWN_SIZE. Only the mover's hand is read."""
    cdef const WhotRules* rules = game.rules
    cdef Set plain = game.hands[game.to_move] & ~rules.cards.actions
    if move >= FIRST_WHOT and not (move == PASS and game.run):
        return move == LAST_WHOT
    if not is_single(plain) and not rules.double_decking:
        return False
    if may_meet_turn_limit(game):
        return False
    if rules.empty_market == COUNT or rules.empty_market == FEWEST_CARDS:
        return finds_run(game, move, unseen, max(0, market - 1), NEVER)
    if rules.empty_market == PLAY_ON:
        return finds_run(game, move, unseen, NEVER, NEVER if market == UNKNOWN_SIZE else market)
    if finds_run(game, move, unseen, max(0, market), NEVER):
        return True
    # Once the market runs out, a reshuffle can hand the others any card that has been played.
    return finds_run(game, move, rules.cards.pack, NEVER, NEVER)
