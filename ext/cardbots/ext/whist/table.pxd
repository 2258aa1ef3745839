# Whist as the searches see it: one seat's view, deals that fit it, and a game to play them in.
# search/contract.pxd says what each function with a plain name is for.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from cardbots.ext.base.bits cimport Set, bit, count, has, highest, is_single, pop_lowest
from cardbots.ext.base.chance cimport (
    Rng,
    mixed,
    random_bit,
    random_fraction,
    random_member,
    random_subset,
)
from cardbots.ext.search.contract cimport (
    HOLDERS,
    MOVES,
    Knowledge,
    Settings,
    Verdict,
    policy_of,
    verdict_of,
)
from cardbots.ext.search.odds cimport best_move, move_by_odds, softened_odds, softmax
from cardbots.ext.whist.bindings cimport State
from cardbots.ext.whist.deals cimport WhistDealer, whist_deal, whist_prepare_dealer
from cardbots.ext.whist.form cimport whist_erratic_chance
from cardbots.ext.whist.policy cimport whist_policy
from cardbots.ext.whist.public cimport Public, distinct_cards, forget_tells, play_in_public
from cardbots.ext.whist.rules cimport (
    BLIND,
    FOREHEAD,
    NO_BID,
    WHIST_CARDS,
    WHIST_SEATS,
    Whist,
    whist_best_card,
    whist_forced_trumps,
    whist_legal,
    whist_play,
    whist_playable,
    whist_score,
    whist_seat_after,
    whist_sight,
    whist_stake,
    whist_start,
    whist_suit_of,
)
from cardbots.ext.whist.style cimport GameSettings, whist_taste
from cardbots.ext.whist.tuning cimport LONG_SHOT_DEALS, LONG_SHOT_ROUNDS, LONG_SHOT_TRUST
from cardbots.ext.whist.utility cimport (
    streak_prospect,
    whist_margin,
    whist_match_chance,
    whist_match_swing,
    whist_match_worth,
)
from cardbots.ext.whist.view cimport WhistRecall, WhistStanding

cdef enum:
    VALUE_PER_REWARD = 100  # The reference search's reward is the margin over this.
    GLANCES = 0

cdef enum:
    SOUND, ERRATIC  # The kinds of player. An erratic one moves at random.


cdef struct WhistClue:
    # A move that an opponent made, and the round as it stood then.
    Whist before
    Public seen
    Set played_since  # By that opponent, this move's card included.
    int move


cdef struct Table:
    Whist view
    Whist game
    Public view_seen
    Public seen
    int seat
    Settings settings
    GameSettings game_settings
    Knowledge knowledge
    WhistStanding standing
    float match_worth  # In stakes; 0 to play for points alone.
    float swing
    float erratic_chances[HOLDERS]
    const uint8_t* kinds
    int usual_bid  # The policy's own, if a bid is being leant on.
    int forgotten_tricks
    int clue_count
    WhistClue clues[WHIST_SEATS + WHIST_CARDS]
    WhistDealer dealer


cdef inline bint may_need_a_long_shot(const Table* table) noexcept nogil:
    return table.match_worth != 0 and table.standing.rounds_left < LONG_SHOT_ROUNDS


cdef inline uint64_t fingerprint(State state) noexcept:
    cdef const Whist* view = &state.game
    cdef uint64_t hashed = mixed(mixed(view.size, view.trumps), view.trick)
    cdef int seat
    hashed = mixed(mixed(hashed, view.to_move), view.starter)
    for seat in range(view.rules.players):
        hashed = mixed(mixed(mixed(hashed, view.hands[seat]), view.bids[seat]), view.won[seat])
    return hashed


cdef inline void sit(Table* table, State state, Rng* rng) noexcept:
    cdef const WhistRecall* recall = &state.recall
    cdef float values[MOVES]
    cdef Set played
    cdef int seat
    table.view = state.game
    table.standing = state.standing
    table.seat = table.view.to_move
    table.clue_count = 0
    table.match_worth = 0
    forget_tells(&table.view_seen)
    memset(table.erratic_chances, 0, sizeof(table.erratic_chances))
    if table.standing.rounds_left >= 0 and table.game_settings.spite:
        table.match_worth = whist_match_worth(&table.standing) * table.settings.match_play
        if may_need_a_long_shot(table):
            table.settings.prior_weight *= LONG_SHOT_TRUST
        table.swing = whist_match_swing(&table.view, &table.standing, table.seat)
    if table.settings.inference > 0 and whist_sight(&table.view) != BLIND:
        collect_clues(table, recall)
        for seat in range(table.view.rules.players):
            table.erratic_chances[seat] = whist_erratic_chance(&table.view, &table.standing, seat)
    if table.settings.memory < 1 and recall.length:
        played = table.view.shown & ~recall.start.shown
        forget_cards(table, played, rng)
    table.usual_bid = 0
    if table.view.bids_left and table.game_settings.boldness:
        advantages_in(table, &table.view, &table.view_seen, whist_legal(&table.view), values)
        table.usual_bid = best_move(whist_legal(&table.view), values)
    whist_prepare_dealer(&table.dealer, &table.view, state.turned_up_unknown)


cdef inline void forget_cards(Table* table, Set played, Rng* rng) noexcept nogil:
    cdef Whist* view = &table.view
    cdef float memory = table.settings.memory
    cdef int card, seat
    played &= ~view.trick
    while played:
        card = pop_lowest(&played)
        if random_fraction(rng) >= memory:
            view.shown ^= bit(card)
    for seat in range(view.rules.players):
        if random_fraction(rng) >= memory:
            view.lacks[seat] = 0
            memset(table.view_seen.tells[seat], 0, sizeof(table.view_seen.tells[seat]))


cdef inline void add_clue(Table* table, Whist* replay, int move) noexcept nogil:
    cdef WhistClue* clue = &table.clues[table.clue_count]
    cdef int index
    if replay.to_move != table.seat:
        clue.before, clue.seen = replay[0], table.view_seen
        clue.played_since = 0
        clue.move = move
        table.clue_count += 1
        for index in range(table.clue_count):
            if not replay.bids_left and table.clues[index].before.to_move == replay.to_move:
                table.clues[index].played_since |= bit(move)
    play_in_public(replay, &table.view_seen, move)


cdef inline void collect_clues(Table* table, const WhistRecall* recall) noexcept nogil:
    cdef const Whist* first = &recall.start if recall.length else &table.view
    cdef Whist replay
    cdef int index
    table.forgotten_tricks = first.size - first.tricks_left
    whist_start(&replay, first.rules, first.size, first.starter, first.trumps, first.shown)
    if whist_sight(first) == FOREHEAD:
        memcpy(replay.hands, first.hands, sizeof(replay.hands))
    while replay.bids_left and first.bids[replay.to_move] != NO_BID:
        add_clue(table, &replay, first.bids[replay.to_move])
    replay = first[0]
    for index in range(recall.length):
        add_clue(table, &replay, recall.cards[index])


cdef inline void advantages_in(
    const Table* table, const Whist* game, const Public* seen, Set moves, float* values
) noexcept nogil:
    whist_policy(policy_of(&table.knowledge, game.to_move == table.seat), game, seen, moves, values)


cdef inline float likelihood(
    Table* table, int seat, Set hand, int kind, Set spare, float floor, Rng luck
) noexcept nogil:
    cdef float values[MOVES]
    cdef float odds = 1
    cdef WhistClue* clue
    cdef Set moves
    cdef int index
    for index in range(table.clue_count):
        clue = &table.clues[index]
        # Our own card is hidden only on our forehead, where everyone else's bid tells on it.
        if clue.before.to_move != seat and seat != table.seat:
            continue
        clue.before.hands[seat] = hand | clue.played_since
        if clue.before.bids_left:
            # The cards played to forgotten tricks are somewhere among the spare ones.
            clue.before.hands[seat] |= random_subset(&luck, spare, table.forgotten_tricks)
        moves = whist_legal(&clue.before) | bit(clue.move)
        if kind == ERRATIC and seat != table.seat:
            odds /= count(moves)
        elif not is_single(moves):
            advantages_in(table, &clue.before, &clue.seen, moves, values)
            odds *= softened_odds(&table.settings, moves, values, clue.move)
        if odds < floor:
            return 0
    return odds


cdef inline void set_up(Table* table, const Set* hands, Rng* rng) noexcept nogil:
    cdef Set seats = table.dealer.holders & (bit(WHIST_SEATS) - 1)
    cdef int seat
    look(table)
    while seats:
        seat = pop_lowest(&seats)
        table.game.hands[seat] = hands[seat]


cdef inline void random_playout(Whist* game, Rng* stream) noexcept nogil:
    """Only `won` and the bids are kept up to date: nothing else is needed to score the round."""
    cdef Rng rng = stream[0]
    while game.bids_left or game.in_trick:
        whist_play(game, highest(random_bit(&rng, whist_legal(game))))

    # Whole tricks. Once the lead is known the other cards do not depend on each other, so the
    # processor works on them side by side.
    cdef int players = game.rules.players
    cdef int leader = game.to_move
    cdef Set forced = whist_forced_trumps(game)
    cdef Set cards[WHIST_SEATS]
    cdef Set led, trick, best
    cdef int seat, _
    while game.tricks_left:
        seat = leader
        trick = cards[seat] = random_bit(&rng, game.hands[seat])
        led = whist_suit_of(highest(trick))
        for _ in range(players - 1):
            seat = whist_seat_after(game, seat)
            cards[seat] = random_bit(&rng, whist_playable(game.hands[seat], led, forced))
            trick |= cards[seat]
        best = bit(whist_best_card(trick, led, game.trumps))
        leader = 0
        for seat in range(players):
            game.hands[seat] ^= cards[seat]
            leader += seat * (cards[seat] == best)
        game.won[leader] += 1
        game.tricks_left -= 1
    stream[0] = rng


cdef inline void textbook_rewards(const Whist* game, float* rewards) noexcept nogil:
    cdef int players = game.rules.players
    cdef int scores[WHIST_SEATS]
    cdef int total = 0
    cdef int seat
    cdef float scale = <float>1 / (VALUE_PER_REWARD * (players - 1))
    for seat in range(players):
        scores[seat] = whist_score(game, seat)
        total += scores[seat]
    for seat in range(players):
        rewards[seat] = (scores[seat] * players - total) * scale


cdef inline bint event(const Table* table) noexcept nogil:
    return table.game.won[table.seat] == table.game.bids[table.seat]


cdef inline Verdict judge(const Table* table) noexcept nogil:
    """The value is the round's margin in points. The event, and any seat's success, is a bid
    made. The fact is the tricks taken.
    """
    cdef const Whist* game = &table.game
    cdef float margin = whist_margin(game, table.seat)
    cdef float others = whist_score(game, table.seat) - margin
    cdef float points = margin - (table.game_settings.spite - 1) * others
    cdef float utility = (points + streak_prospect(game, table.seat)) / whist_stake(game)
    cdef float match = 0
    cdef Set made = 0
    cdef int seat
    for seat in range(game.rules.players):
        made |= <Set>(game.won[seat] == game.bids[seat]) << seat
    if table.match_worth:
        match = whist_match_chance(game, &table.standing, table.seat)
        # Scaled back to the range that the priors and the other settings are in.
        utility = (utility + table.match_worth * match) / stakes_per_utility(table)
    return verdict_of(utility, margin, match, event(table), game.won[table.seat], made)


cdef inline float leaning(const Table* table, int move) noexcept nogil:
    return whist_taste(&table.game_settings, &table.view, table.usual_bid, move)


cdef inline int twin(const Table* table, Set moves, int card) noexcept nogil:
    """The lowest of the moves that plays just like this one: no live card lies between them."""
    cdef const Whist* view = &table.view
    cdef Set live = table.dealer.unseen | view.trick
    cdef int lower = card - 1
    while not view.bids_left and lower >= card & 48 and not has(live, lower):
        if has(moves, lower):
            card = lower
        lower -= 1
    return card


cdef inline void deal(Table* table, Rng* rng, Set* hands) noexcept nogil:
    whist_deal(&table.dealer, rng, hands)


cdef inline Set legal(const Table* table) noexcept nogil:
    return whist_legal(&table.game)


cdef inline void play(Table* table, int move) noexcept nogil:
    whist_play(&table.game, move)


cdef inline bint is_over(const Table* table) noexcept nogil:
    return table.game.tricks_left == 0


cdef inline void play_out_at_random(Table* table, Rng* rng, float* rewards) noexcept nogil:
    random_playout(&table.game, rng)
    textbook_rewards(&table.game, rewards)


cdef inline Set holders(const Table* table) noexcept nogil:
    return table.dealer.holders


cdef inline Set unseen(const Table* table) noexcept nogil:
    return table.dealer.unseen


cdef inline Set may_hold(const Table* table, int holder) noexcept nogil:
    return table.dealer.may_hold[holder]


cdef inline int guess_kind(const Table* table, int holder, Rng* rng) noexcept nogil:
    return ERRATIC if random_fraction(rng) < table.erratic_chances[holder] else SOUND


cdef inline void seat_kinds(Table* table, const uint8_t* kinds) noexcept nogil:
    table.kinds = kinds


cdef inline Set their_odds(
    const Table* table, const Whist* game, const Public* seen, Set moves, float* odds
) noexcept nogil:
    """Those of a sound player. Returns the moves that have odds: one of any that play alike."""
    moves = distinct_cards(game, moves)
    if is_single(moves):
        odds[highest(moves)] = 1
    else:
        advantages_in(table, game, seen, moves, odds)
        softmax(moves, odds, table.knowledge.temperature, odds)
    return moves


cdef inline int their_move(const Table* table, Set moves, Rng* rng) noexcept nogil:
    cdef float odds[MOVES]
    if has(holders(table), table.game.to_move) and table.kinds[table.game.to_move] == ERRATIC:
        return random_member(rng, moves)
    return move_by_odds(their_odds(table, &table.game, &table.seen, moves, odds), odds, rng)


cdef inline void look(Table* table) noexcept nogil:
    table.game, table.seen = table.view, table.view_seen


cdef inline void advantages(const Table* table, Set moves, float* values) noexcept nogil:
    advantages_in(table, &table.game, &table.seen, moves, values)


cdef inline Set moves_in_style(const Table* table, Set moves) noexcept nogil:
    return distinct_cards(&table.game, moves)


cdef inline void advance(Table* table, int move) noexcept nogil:
    play_in_public(&table.game, &table.seen, move)


cdef inline bint can_judge(const Table* table) noexcept nogil:
    return is_over(table)


cdef inline int least_deals(const Table* table) noexcept nogil:
    return LONG_SHOT_DEALS // table.view.size if may_need_a_long_shot(table) else 0


cdef inline float stake(const Table* table) noexcept nogil:
    return whist_stake(&table.view)


cdef inline float stakes_per_utility(const Table* table) noexcept nogil:
    return 1 + table.match_worth * table.swing if table.match_worth else 1


cdef inline bint plays_for_match(const Table* table) noexcept nogil:
    return table.match_worth != 0
