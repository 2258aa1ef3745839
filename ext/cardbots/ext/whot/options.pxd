# The options of a Whot table, and what they make each card do.

from cardbots.ext.base.bits cimport Set, below, lowest, or_else, pop_lowest
from cardbots.ext.base.options cimport Refusal, refuse
from cardbots.ext.whot.pack cimport (
    FIRST_WHOT,
    STAR,
    WHOT_CARDS,
    WHOT_SUIT_OF,
    WHOT_WITH_NUMBER,
    WHOT_WITH_SUIT,
    whot_wilds,
)

cdef enum:
    ACTIONS = 5

# Each in the order of an option's choices.
cdef enum Opening:
    LEAD, TURN_UP, TURN_UP_ANY

cdef enum Match:
    SINGLE, ELIMINATION, KNOCKOUT

cdef enum Defence:
    STACK, NO_DEFENCE, CANCEL, PASS_ON

cdef enum GeneralMarketTurn:
    TURN_AGAIN, TURN_NEXT

cdef enum PlayAgain:
    PLAY_MATCHING, PLAY_ANY

cdef enum DoubleDeckingBy:
    BY_NUMBER, BY_SUIT, BY_EITHER

cdef enum EmptyMarket:
    RESHUFFLE, COUNT, PLAY_ON, FEWEST_CARDS

cdef enum AfterDraw:
    TURN_ENDS, MAY_PLAY, UNTIL_PLAYABLE


cdef struct WhotCards:
    Set pack
    # The cards with each effect: empty where it is switched off.
    Set hold_on
    Set pick_two
    Set pick_three
    Set skip_one
    Set skip_two
    Set general_market
    Set actions  # All of the above.
    Set pick_one  # The general markets, where they can be answered and so make a debt.
    Set go_again  # The cards after which their player goes again at once.
    Set doubles  # The cards that may be followed by another within a turn.
    # By card. Looking these up spares a playout branches that the processor cannot predict.
    int picks[WHOT_CARDS]  # The debt that it makes.
    int defences[WHOT_CARDS]  # What an answer to that debt does.
    Set answers[WHOT_CARDS]
    int known_as[WHOT_CARDS]  # To the networks, which learnt the actions on the usual numbers.


cdef struct WhotRules:
    WhotCards cards  # Derived. The other fields are filled by name from the options.
    int whots
    int hand_size
    int opening
    int match
    int match_limit
    bint hold_on
    int hold_on_number
    bint pick_two
    int pick_two_number
    bint pick_three
    int pick_three_number
    int defence
    int pick_two_defence  # -1 for `defence`, until the cards are marked. Likewise the next.
    int pick_three_defence
    bint mixed_defence
    bint whot_blocks_pick
    bint suspension
    int suspension_number
    bint star_eight_skips_two
    bint general_market
    int general_market_number
    int general_market_turn
    int general_market_defence
    int play_again
    bint double_decking
    int double_decking_by
    bint finish_on_action
    int empty_market
    bint voluntary_draw
    int after_draw
    int max_turns


cdef inline void mark_debts(
    WhotRules* rules, Set picks, int debt, int defence, Set mixed
) noexcept nogil:
    cdef Set answers = 0 if defence == NO_DEFENCE else picks | mixed * rules.mixed_defence
    cdef int card
    while picks:
        card = pop_lowest(&picks)
        rules.cards.picks[card], rules.cards.defences[card] = debt, defence
        rules.cards.answers[card] |= answers


cdef inline void whot_mark_cards(WhotRules* rules) noexcept nogil:
    cdef WhotCards* cards = &rules.cards
    cdef int card
    cdef Set skips = rules.suspension * WHOT_WITH_NUMBER[rules.suspension_number]
    cards.pack = below(FIRST_WHOT + rules.whots)
    cards.hold_on = rules.hold_on * WHOT_WITH_NUMBER[rules.hold_on_number]
    cards.pick_two = rules.pick_two * WHOT_WITH_NUMBER[rules.pick_two_number]
    cards.pick_three = rules.pick_three * WHOT_WITH_NUMBER[rules.pick_three_number]
    cards.skip_two = rules.star_eight_skips_two * (skips & WHOT_WITH_SUIT[STAR])
    cards.skip_one = skips ^ cards.skip_two
    cards.general_market = rules.general_market * WHOT_WITH_NUMBER[rules.general_market_number]
    cards.actions = (
        cards.hold_on
        | cards.pick_two
        | cards.pick_three
        | cards.skip_one
        | cards.skip_two
        | cards.general_market
    )
    cards.pick_one = cards.general_market * (rules.general_market_defence != NO_DEFENCE)
    cards.go_again = cards.hold_on
    if rules.general_market_turn == TURN_AGAIN:
        cards.go_again |= cards.general_market ^ cards.pick_one
    # A hold on already lets its player go on with another.
    cards.doubles = rules.double_decking * (below(FIRST_WHOT) & ~cards.hold_on)
    if rules.pick_two_defence < 0:
        rules.pick_two_defence = rules.defence
    if rules.pick_three_defence < 0:
        rules.pick_three_defence = rules.defence

    for card in range(WHOT_CARDS):
        cards.picks[card], cards.defences[card] = 0, NO_DEFENCE
        cards.answers[card] = whot_wilds() * rules.whot_blocks_pick
    mark_debts(rules, cards.pick_one, 1, rules.general_market_defence, 0)
    mark_debts(rules, cards.pick_two, 2, rules.pick_two_defence, cards.pick_three)
    mark_debts(rules, cards.pick_three, 3, rules.pick_three_defence, cards.pick_two)


cdef struct Action:
    const char* name
    const char* number_option
    bint is_on
    int number
    int usual_number


cdef inline bint refuse_clash(Action first, Action second, Refusal* refusal) noexcept nogil:
    if second.number == second.usual_number:  # That is not what the caller got wrong.
        first, second = second, first
    cdef const char* cause = "%d is the number of %s too: move that, or turn it off"
    return refuse(refusal, second.number_option, cause, first.number, first.name)


cdef inline void list_actions(const WhotRules* rules, Action* actions) noexcept nogil:
    actions[0] = Action("holdOn", "holdOnNumber", rules.hold_on, rules.hold_on_number, 1)
    actions[1] = Action("pickTwo", "pickTwoNumber", rules.pick_two, rules.pick_two_number, 2)
    actions[2] = Action(
        "pickThree", "pickThreeNumber", rules.pick_three, rules.pick_three_number, 5
    )
    actions[3] = Action(
        "suspension", "suspensionNumber", rules.suspension, rules.suspension_number, 8
    )
    actions[4] = Action(
        "generalMarket",
        "generalMarketNumber",
        rules.general_market,
        rules.general_market_number,
        14,
    )


cdef inline bint check_actions(const Action* actions, Refusal* refusal) noexcept nogil:
    cdef Action action
    cdef int index, earlier
    for index in range(ACTIONS):
        action = actions[index]
        if not WHOT_WITH_NUMBER[action.number]:
            return refuse(refusal, action.number_option, "no card has the number %d", action.number)
        for earlier in range(index if action.is_on else 0):
            if actions[earlier].is_on and actions[earlier].number == action.number:
                return refuse_clash(actions[earlier], action, refusal)
    return True


cdef inline void show_as(WhotCards* cards, Set shown, int number) noexcept nogil:
    """Each as the card of this number in its own suit, or as the circle if that has none."""
    cdef Set models = WHOT_WITH_NUMBER[number]
    cdef int card
    while shown:
        card = pop_lowest(&shown)
        cards.known_as[card] = lowest(or_else(models & WHOT_WITH_SUIT[WHOT_SUIT_OF[card]], models))


cdef inline void trade_numbers(WhotCards* cards, const Action* actions) noexcept nogil:
    """For the networks, an action's number trades places with its usual one."""
    cdef Action action
    cdef int card, index
    for card in range(WHOT_CARDS):
        cards.known_as[card] = card
    for index in range(ACTIONS):
        action = actions[index]
        if action.is_on:
            show_as(cards, WHOT_WITH_NUMBER[action.number], action.usual_number)
            show_as(cards, WHOT_WITH_NUMBER[action.usual_number] & ~cards.actions, action.number)


cdef inline bint whot_prepare_rules(WhotRules* rules, Refusal* refusal) noexcept nogil:
    """Check the options against each other, and work out the cards."""
    cdef Action actions[ACTIONS]
    if rules.star_eight_skips_two and not rules.suspension:
        return refuse(refusal, "starEightSkipsTwo", "needs suspension, which is off")
    if rules.mixed_defence and not (rules.pick_two and rules.pick_three):
        return refuse(refusal, "mixedDefence", "needs both pickTwo and pickThree")
    list_actions(rules, actions)
    if not check_actions(actions, refusal):
        return False
    whot_mark_cards(rules)
    trade_numbers(&rules.cards, actions)
    return True
