# Whist as the searches see it: one seat's view, deals that fit it, and a game to play them in.
# search/contract.pxd says what each function with a plain name is for.

from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, bit, count, has, highest, is_single, pop_lowest
from cardbots.ext.base.chance cimport Rng, random_bit, random_fraction, random_subset
from cardbots.ext.search.contract cimport HOLDERS, MOVES, Knowledge, Settings, Verdict
from cardbots.ext.search.odds cimport best_move, softened_odds
from cardbots.ext.whist.bindings cimport State
from cardbots.ext.whist.deals cimport WhistDealer, whist_deal, whist_prepare_dealer
from cardbots.ext.whist.features cimport whist_policy
from cardbots.ext.whist.form cimport whist_erratic_chance
from cardbots.ext.whist.heuristic cimport allow_for_scoring, whist_heuristic
from cardbots.ext.whist.rules cimport (
    BLIND,
    FOREHEAD,
    NO_BID,
    OPEN,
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
from cardbots.ext.whist.tuning cimport MATCH_WORTH
from cardbots.ext.whist.utility cimport (
    streak_prospect,
    whist_margin,
    whist_match_chance,
    whist_match_swing,
)
from cardbots.ext.whist.view cimport WhistRecall, WhistStanding

cdef enum:
    VALUE_PER_REWARD = 100  # The reference search's reward is the margin over this.


cdef struct WhistClue:
    # A move that an opponent made, and the round as it stood then.
    Whist before
    Set played_since  # By that opponent, this move's card included.
    int move


cdef struct Table:
    Whist view
    Whist game
    int seat
    Settings settings
    GameSettings game_settings
    Knowledge knowledge
    WhistStanding standing
    float match_worth  # In stakes; 0 to play for points alone.
    float swing
    float erratic_chances[HOLDERS]
    int usual_bid  # The policy's own, if a bid is being leant on.
    int forgotten_tricks
    int clue_count
    WhistClue clues[WHIST_SEATS + WHIST_CARDS]
    WhistDealer dealer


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
    memset(table.erratic_chances, 0, sizeof(table.erratic_chances))
    if table.standing.rounds_left >= 0 and table.game_settings.spite:
        table.match_worth = MATCH_WORTH * table.settings.match_play
        table.swing = whist_match_swing(&table.view, &table.standing, table.seat)
    if table.settings.inference > 0 and whist_sight(&table.view) != BLIND:
        collect_clues(table, recall)
        for seat in range(table.view.rules.players):
            table.erratic_chances[seat] = whist_erratic_chance(&table.view, &table.standing, seat)
    if table.settings.memory < 1 and recall.length:
        played = table.view.shown & ~recall.start.shown
        forget_cards(&table.view, played, table.settings.memory, rng)
    table.usual_bid = 0
    if table.view.bids_left and table.game_settings.boldness:
        advantages_in(table, &table.view, whist_legal(&table.view), values)
        table.usual_bid = best_move(whist_legal(&table.view), values)
    whist_prepare_dealer(&table.dealer, &table.view, state.turned_up_unknown)


cdef inline void forget_cards(Whist* view, Set played, float memory, Rng* rng) noexcept nogil:
    cdef int card, seat
    played &= ~view.trick
    while played:
        card = pop_lowest(&played)
        if random_fraction(rng) >= memory:
            view.shown ^= bit(card)
    for seat in range(view.rules.players):
        if random_fraction(rng) >= memory:
            view.lacks[seat] = 0


cdef inline void add_clue(Table* table, Whist* replay, int move) noexcept nogil:
    cdef WhistClue* clue = &table.clues[table.clue_count]
    cdef int index
    if replay.to_move != table.seat:
        clue.before = replay[0]
        clue.played_since = 0
        clue.move = move
        table.clue_count += 1
        for index in range(table.clue_count):
            if not replay.bids_left and table.clues[index].before.to_move == replay.to_move:
                table.clues[index].played_since |= bit(move)
    whist_play(replay, move)


cdef inline void collect_clues(Table* table, const WhistRecall* recall) noexcept nogil:
    cdef const Whist* first = &recall.start if recall.length else &table.view
    cdef Whist replay
    cdef int index
    table.forgotten_tricks = first.size - first.tricks_left
    whist_start(&replay, first.rules, first.size, first.starter, first.trumps, first.shown)
    if whist_sight(first) == FOREHEAD:
        replay.hands = first.hands
    while replay.bids_left and first.bids[replay.to_move] != NO_BID:
        add_clue(table, &replay, first.bids[replay.to_move])
    replay = first[0]
    for index in range(recall.length):
        add_clue(table, &replay, recall.cards[index])


cdef inline void advantages_in(
    const Table* table, const Whist* game, Set moves, float* values
) noexcept nogil:
    if not table.knowledge.policy or whist_sight(game) != OPEN:
        whist_heuristic(game, moves, values)
        return
    whist_policy(table.knowledge.policy, game, moves, values)
    if game.bids_left and not game.rules.is_linear:
        allow_for_scoring(game, moves, values)


cdef inline float likelihood(
    Table* table, int seat, Set hand, bint is_erratic, Set spare, float floor, Rng* rng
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
            clue.before.hands[seat] |= random_subset(rng, spare, table.forgotten_tricks)
        moves = whist_legal(&clue.before) | bit(clue.move)
        if is_erratic and seat != table.seat:
            odds /= count(moves)
        elif not is_single(moves):
            advantages_in(table, &clue.before, moves, values)
            odds *= softened_odds(&table.settings, moves, values, clue.move)
        if odds < floor:
            return 0
    return odds


cdef inline void set_up(Table* table, const Set* hands, Rng* rng) noexcept nogil:
    cdef Set seats = table.dealer.holders & (bit(WHIST_SEATS) - 1)
    cdef int seat
    table.game = table.view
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


cdef inline Verdict judge(const Table* table) noexcept nogil:
    """The value is the round's margin in points, and the fact is the tricks taken."""
    cdef const Whist* game = &table.game
    cdef float margin = whist_margin(game, table.seat)
    cdef float others = whist_score(game, table.seat) - margin
    cdef float points = margin - (table.game_settings.spite - 1) * others
    cdef float utility = (points + streak_prospect(game, table.seat)) / whist_stake(game)
    cdef int won = game.won[table.seat]
    if table.match_worth:
        utility += table.match_worth * whist_match_chance(game, &table.standing, table.seat)
        # Back to stakes, which the priors and the other settings are in.
        utility /= 1 + table.match_worth * table.swing
    return Verdict(utility, margin, won, won == game.bids[table.seat])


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


cdef inline float erratic_chance(const Table* table, int holder) noexcept nogil:
    return table.erratic_chances[holder]


cdef inline void look(Table* table) noexcept nogil:
    table.game = table.view


cdef inline void advantages(const Table* table, Set moves, float* values) noexcept nogil:
    advantages_in(table, &table.game, moves, values)


cdef inline Set moves_in_style(const Table* table, Set moves) noexcept nogil:
    return moves


cdef inline void advance(Table* table, int move) noexcept nogil:
    play(table, move)


cdef inline bint can_judge(const Table* table) noexcept nogil:
    return is_over(table)


cdef inline float value_per_utility(const Table* table) noexcept nogil:
    return whist_stake(&table.view)


cdef inline bint plays_for_match(const Table* table) noexcept nogil:
    """It may, but its values stay in points."""
    return False
