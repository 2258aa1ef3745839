# Whot as the searches see it: one seat's view, deals that fit it, and a game to play them in.
# search/contract.pxd says what each function with a plain name is for.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, bit, count, has, is_single, lowest, pop_lowest
from cardbots.ext.base.budget cimport Budget
from cardbots.ext.base.chance cimport (
    Rng,
    mixed,
    random_fraction,
    random_member,
    random_subset,
    random_word,
    steady_subset,
)
from cardbots.ext.search.contract cimport (
    MOVES,
    Knowledge,
    LineResult,
    Settings,
    line_result,
    policy_of,
)
from cardbots.ext.search.odds cimport move_by_odds, softened_odds, softmax
from cardbots.ext.search.tally cimport Tally
from cardbots.ext.whot.aims cimport KINDS, NATURAL, PLAIN, Aims, Forecast, nearest_pace
from cardbots.ext.whot.clues cimport WhotClue, read_history
from cardbots.ext.whot.heuristic cimport whot_heuristic
from cardbots.ext.whot.options cimport KNOCKOUT, SINGLE
from cardbots.ext.whot.outcome cimport whot_winners
from cardbots.ext.whot.pack cimport FIRST_WHOT, whot_wilds
from cardbots.ext.whot.policy cimport whot_policy
from cardbots.ext.whot.public cimport Public, play_in_public
from cardbots.ext.whot.rules cimport (
    DRAW,
    NO_CARD,
    WHOT_SEATS,
    Whot,
    inlined_void,
    whot_card_moves,
    whot_is_card,
    whot_is_simple,
    whot_legal,
    whot_play,
    whot_play_as,
)
from cardbots.ext.whot.style cimport (
    GameSettings,
    apply_style,
    kind_of,
    usual_style,
    whot_in_style,
    whot_taste,
)
from cardbots.ext.whot.tuning cimport (
    CHAIN_EFFORT,
    CLUES_PER_SEAT,
    FIERCEST_BLOCK,
    KIND_SHARES,
    LONGEST_ROLLOUT,
    MISREAD_HISTORY,
    NATURAL_PLAY,
    PLAIN_TEMPERATURE,
)
from cardbots.ext.whot.utility cimport match_swing, points_margin, whot_match_chance
from cardbots.ext.whot.value cimport whot_forecast
from cardbots.ext.whot.view cimport PENALTY, RECALLED_TURNS, Position, WhotSight

cdef enum:
    VALUE_PER_REWARD = 1
    GLANCES = 3


cdef struct Board:
    Whot view
    Whot game
    Public view_seen
    Public seen
    int seat
    Settings settings
    GameSettings game_settings
    Knowledge knowledge
    WhotSight sight
    Set holders
    Aims aims
    bint for_match
    float swing
    bint next_is_stuck  # After the first move of this line.
    int later_draws  # Our own by choice, since that move.
    int clue_count
    WhotClue clues[RECALLED_TURNS]


cdef inline uint64_t fingerprint(const Position* position) noexcept nogil:
    cdef const Whot* view = &position.game
    cdef uint64_t hashed = mixed(mixed(view.hands[view.to_move], view.playable), view.top)
    cdef int seat
    hashed = mixed(mixed(hashed, view.debt), view.to_move)
    for seat in range(WHOT_SEATS):
        hashed = mixed(hashed, position.sight.hand_sizes[seat])
    return hashed


cdef inline void sit(Board* board, const Position* position, Rng* rng) noexcept nogil:
    cdef Whot* view = &board.view
    board.view = position.game
    board.sight = position.sight
    board.seat = view.to_move
    board.holders = view.seats & ~bit(board.seat)
    if board.settings.memory < 1:
        forget_discards(board, rng)
    if board.settings.inference == 0:
        board.sight.turn_count = 0
    board.clue_count = board.sight.turn_count
    read_history(view, &board.sight, board.clues, &board.view_seen)

    cdef bint is_final = view.rules.match == KNOCKOUT and count(view.seats) == 2
    cdef bint has_more_deals = view.rules.match != SINGLE and not is_final
    cdef bint points_count = has_more_deals and board.game_settings.dump_high
    board.aims.pace = nearest_pace(board.game_settings.turn_cost)
    board.aims.for_points = points_count
    memset(board.aims.kinds, kind_of(&board.game_settings), sizeof(board.aims.kinds))
    board.for_match = points_count and (board.sight.has_scores or view.rules.match == KNOCKOUT)
    board.swing = match_swing(view, board.sight.scores, board.seat) if board.for_match else 1


cdef inline void forget_discards(Board* board, Rng* rng) noexcept nogil:
    cdef Set discards = board.view.pile
    cdef Set card
    while discards:
        card = bit(pop_lowest(&discards))
        if random_fraction(rng) >= board.settings.memory:
            board.view.pile ^= card
            board.view.market |= card
            board.sight.unseen_discards += board.sight.unseen_discards >= 0


cdef inline void deal(const Board* board, Rng* rng, Set* hands) noexcept nogil:
    cdef Set pool = board.view.market
    cdef Set seats = board.holders
    cdef int seat
    while seats:
        seat = pop_lowest(&seats)
        hands[seat] = random_subset(rng, pool, board.sight.hand_sizes[seat])
        pool ^= hands[seat]


cdef inline void set_up(Board* board, const Set* hands, Rng* rng) noexcept nogil:
    cdef Whot* game = &board.game
    cdef Set seats = board.holders
    cdef int seat
    game[0] = board.view
    board.seen = board.view_seen
    board.later_draws = 0
    while seats:
        seat = pop_lowest(&seats)
        game.hands[seat] = hands[seat]
        game.market ^= hands[seat]
    if board.sight.unseen_discards > 0:
        game.pile |= random_subset(rng, game.market, board.sight.unseen_discards)
        game.market &= ~game.pile
    game.luck = random_word(rng)


cdef inline void their_values(
    const Board* board, const Whot* game, const Public* seen, Set moves, float* values
) noexcept nogil:
    cdef GameSettings style = usual_style(board.aims.kinds[game.to_move])
    whot_policy(policy_of(&board.knowledge, False), game, seen, &board.aims, moves, values)
    apply_style(&style, game, moves, values)


cdef inline Set hand_before(const WhotClue* clue, int seat, Set hand, Rng luck) noexcept nogil:
    """Undo one turn. Any card of the hand is as likely as another to be the one drawn."""
    cdef bint moved = clue.before.to_move == seat
    cdef int drawn = has(clue.also_drew, seat) * clue.each_drew
    if moved:
        drawn = max(0, clue.drawn - clue.drawn_card_played)
    hand ^= steady_subset(luck, hand, drawn)
    if not moved or not whot_is_card(clue.move) or clue.drawn_card_played:
        return hand
    if clue.move < FIRST_WHOT:
        return hand | bit(clue.move)
    cdef Set free_whots = whot_wilds() & ~hand
    return hand | (free_whots & -free_whots)


cdef inline float likelihood(
    Board* board, int seat, Set hand, int kind, Set spare, float floor, Rng luck
) noexcept nogil:
    cdef float values[MOVES]
    cdef float odds = 1
    cdef int clues_left = CLUES_PER_SEAT
    cdef WhotClue* clue
    cdef Set moves
    cdef int index
    board.aims.kinds[seat] = kind
    for index in range(board.clue_count - 1, -1, -1):
        clue = &board.clues[index]
        hand = hand_before(clue, seat, hand, random_word(&luck))
        if clue.before.top == NO_CARD or not hand or not clues_left:
            break
        if clue.before.to_move != seat or clue.move == PENALTY or clue.is_about_drawn_card:
            continue
        clues_left -= 1
        clue.before.hands[seat] = hand
        moves = whot_legal(&clue.before)
        if not has(moves, clue.move):
            odds *= MISREAD_HISTORY if clue.move == DRAW else 1
        elif not is_single(moves):
            their_values(board, &clue.before, &clue.seen, moves, values)
            odds *= softened_odds(&board.settings, moves, values, clue.move)
        if odds < floor:
            return 0
    return odds


cdef inline Set moves_in_style(const Board* board, Set moves) noexcept nogil:
    return whot_in_style(&board.game_settings, &board.game, moves)


cdef inline void advance(Board* board, int move) noexcept nogil:
    cdef Whot* game = &board.game
    if game.to_move == board.seat and game.turn != board.view.turn and not whot_is_card(move):
        board.later_draws += (game.hands[board.seat] & game.playable) != 0
    play_in_public(game, &board.seen, move)
    if game.turn == board.view.turn + 1:
        board.next_is_stuck = (game.hands[game.to_move] & game.playable) == 0


cdef inline bint can_judge(const Board* board) noexcept nogil:
    cdef int turns = board.game.turn - board.view.turn
    if board.game.ending:
        return True
    return turns > (board.game_settings.lookahead if board.knowledge.value else LONGEST_ROLLOUT)


cdef inline inlined_void random_playout(Whot* game, Rng* stream, bint is_simple) noexcept nogil:
    cdef Rng rng = stream[0]
    cdef Set moves
    while not game.ending:
        moves = whot_card_moves(game.hands[game.to_move], game.playable)
        whot_play_as(game, random_member(&rng, moves) if moves else DRAW, is_simple)
    stream[0] = rng


cdef inline void textbook_rewards(const Whot* game, float* rewards) noexcept nogil:
    cdef Set winners = whot_winners(game)
    cdef float share = <float>1 / count(winners)
    cdef int seat
    for seat in range(WHOT_SEATS):
        rewards[seat] = share * has(winners, seat)


cdef inline bint event(const Board* board) noexcept nogil:
    return board.next_is_stuck


cdef inline LineResult judge(const Board* board) noexcept nogil:
    """The value is the chance of winning the deal, and the event is that the next player had no
    answer. Only an outright win is a success.
    """
    cdef const Whot* game = &board.game
    cdef Forecast forecast
    whot_forecast(board.knowledge.value, game, &board.seen, &board.aims, &forecast)
    cdef float value = forecast.wins[board.seat]
    cdef float utility = value
    cdef float match_weight = board.settings.match_play * (1 - NATURAL_PLAY)
    cdef float match = 0
    cdef Set winner = bit(board.seat) if game.ending and value == 1 else 0
    if board.aims.for_points:
        utility = points_margin(&forecast, game.seats, board.seat)
    if board.for_match:
        match = whot_match_chance(game, board.sight.scores, &forecast, board.seat)
        utility += match_weight * (match / board.swing - utility)
    utility -= board.game_settings.turn_cost * (game.turn - board.view.turn + forecast.turns)
    utility -= board.game_settings.draw_cost * (board.later_draws + forecast.draws[board.seat])
    utility += board.game_settings.aggression * FIERCEST_BLOCK * board.next_is_stuck
    return line_result(utility, value, match, event(board), 0, winner)


cdef inline Set legal(const Board* board) noexcept nogil:
    return whot_legal(&board.game)


cdef inline void play(Board* board, int move) noexcept nogil:
    whot_play(&board.game, move)


cdef inline bint is_over(const Board* board) noexcept nogil:
    return board.game.ending != 0


cdef inline void play_out_at_random(Board* board, Rng* rng, float* rewards) noexcept nogil:
    if whot_is_simple(board.game.rules):
        random_playout(&board.game, rng, True)
    else:
        random_playout(&board.game, rng, False)
    textbook_rewards(&board.game, rewards)


cdef inline Set holders(const Board* board) noexcept nogil:
    return board.holders


cdef inline Set unseen(const Board* board) noexcept nogil:
    return board.view.market


cdef inline Set may_hold(const Board* board, int holder) noexcept nogil:
    return board.view.market


cdef inline float chain_effort(const Board* board) noexcept nogil:
    return CHAIN_EFFORT


cdef inline int guess_kind(const Board* board, int holder, Rng* rng) noexcept nogil:
    if board.knowledge.rival != board.knowledge.policy:  # A best response knows whom it faces.
        return NATURAL
    return move_by_odds(below(KINDS), KIND_SHARES, rng)


cdef inline void seat_kinds(Board* board, const uint8_t* kinds) noexcept nogil:
    cdef Set seats = board.holders
    cdef int seat
    while seats:
        seat = pop_lowest(&seats)
        board.aims.kinds[seat] = kinds[seat]


cdef inline int their_move(const Board* board, Set moves, Rng* rng) noexcept nogil:
    cdef float odds[MOVES]
    cdef int kind = board.aims.kinds[board.game.to_move]
    cdef GameSettings style = usual_style(kind)
    moves = whot_in_style(&style, &board.game, moves)
    if is_single(moves):
        return lowest(moves)
    their_values(board, &board.game, &board.seen, moves, odds)
    softmax(moves, odds, PLAIN_TEMPERATURE if kind == PLAIN else board.knowledge.temperature, odds)
    return move_by_odds(moves, odds, rng)


cdef inline void look(Board* board) noexcept nogil:
    board.game, board.seen = board.view, board.view_seen


cdef inline void advantages(const Board* board, Set moves, float* values) noexcept nogil:
    whot_policy(board.knowledge.policy, &board.game, &board.seen, &board.aims, moves, values)
    if board.game.turn != board.view.turn:  # The first move's style is its `leaning`.
        apply_style(&board.game_settings, &board.game, moves, values)


cdef inline float leaning(const Board* board, int move) noexcept nogil:
    cdef float values[MOVES]
    whot_heuristic(&board.view, &board.view_seen, bit(move), values)
    cdef float habit = board.game_settings.habit * values[move]
    return habit + whot_taste(&board.game_settings, &board.view, move)


cdef inline int twin(const Board* board, Set moves, int move) noexcept nogil:
    return move


cdef inline int least_deals(const Board* board) noexcept nogil:
    return 0


cdef inline bint enumerate_moves(
    Board* board, Set moves, Tally** tallies, const Budget* budget
) noexcept nogil:
    """Any draw branches as widely as there are unseen cards, so no position is small enough."""
    return False


cdef inline float stake(const Board* board) noexcept nogil:
    return 1


cdef inline float stakes_per_utility(const Board* board) noexcept nogil:
    return 1


cdef inline bint plays_for_match(const Board* board) noexcept nogil:
    return board.for_match
