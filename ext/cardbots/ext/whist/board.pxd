# Whist as the searches see it: one seat's view, deals that fit it, and a game to play them in.
# search/contract.pxd says what each function with a plain name is for.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, bit, count, has, highest, is_single, pop_lowest
from cardbots.ext.base.chance cimport (
    Rng,
    mixed,
    random_fraction,
    random_member,
    random_subset,
    random_word,
)
from cardbots.ext.search.contract cimport (
    HOLDERS,
    MOVES,
    Knowledge,
    LineResult,
    Settings,
    line_result,
    policy_of,
)
from cardbots.ext.search.odds cimport best_move, move_by_odds, softened_odds, softmax
from cardbots.ext.whist.clues cimport (
    MOST_CLUES,
    RECKONINGS,
    Reckoning,
    WhistClue,
    collect_clues,
    recall_reckoning,
)
from cardbots.ext.whist.deals cimport (
    WhistDealer,
    whist_deal,
    whist_fill_hands,
    whist_prepare_dealer,
)
from cardbots.ext.whist.form cimport whist_erratic_chance
from cardbots.ext.whist.playout cimport POINTS_PER_REWARD, random_playout, textbook_rewards
from cardbots.ext.whist.policy cimport whist_policy
from cardbots.ext.whist.profile cimport Profile, odds_by_profile
from cardbots.ext.whist.public cimport Public, distinct_cards, forget_tells, play_in_public
from cardbots.ext.whist.rules cimport (
    BLIND,
    OPEN,
    WHIST_SEATS,
    Whist,
    whist_hides_bids,
    whist_legal,
    whist_play,
    whist_score,
    whist_sight,
    whist_stake,
)
from cardbots.ext.whist.study cimport Study, study_rounds
from cardbots.ext.whist.style cimport GameSettings, whist_taste
from cardbots.ext.whist.tuning cimport (
    CHAIN_EFFORT,
    LONG_SHOT_DEALS,
    LONG_SHOT_ROUNDS,
    LONG_SHOT_TRUST,
)
from cardbots.ext.whist.utility cimport (
    streak_prospect,
    whist_margin,
    whist_match_chance,
    whist_match_swing,
    whist_match_worth,
)
from cardbots.ext.whist.view cimport Position, WhistRecall, WhistStanding, whist_forgotten_tricks

cdef enum:
    VALUE_PER_REWARD = POINTS_PER_REWARD
    GLANCES = 0

cdef enum:
    SOUND, ERRATIC  # The kinds of player. An erratic one moves at random.


cdef struct Board:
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
    Set studied  # The seats that have a profile.
    Study studies[WHIST_SEATS]
    const uint8_t* kinds
    int usual_bid  # The policy's own, if a bid is being leant on.
    Rng secret_bids  # The luck of the others' bids, in the reference search.
    int forgotten_tricks
    int clue_count
    WhistClue clues[MOST_CLUES]
    Reckoning reckonings[RECKONINGS]
    WhistDealer dealer


cdef inline bint may_need_a_long_shot(const Board* board) noexcept nogil:
    return board.match_worth != 0 and board.standing.rounds_left < LONG_SHOT_ROUNDS


cdef inline uint64_t fingerprint(const Position* position) noexcept nogil:
    cdef const Whist* view = &position.game
    cdef uint64_t hashed = mixed(mixed(view.size, view.trumps), view.trick)
    cdef int seat
    hashed = mixed(mixed(hashed, view.to_move), view.starter)
    for seat in range(view.rules.players):
        hashed = mixed(mixed(mixed(hashed, view.hands[seat]), view.bids[seat]), view.won[seat])
    return hashed


cdef inline void sit(Board* board, const Position* position, Rng* rng) noexcept nogil:
    cdef const WhistRecall* recall = &position.recall
    cdef float values[MOVES]
    cdef Set played
    board.view = position.game
    board.standing = position.standing
    board.seat = board.view.to_move
    board.forgotten_tricks = whist_forgotten_tricks(&board.view, recall)
    board.clue_count = board.studied = 0
    board.match_worth = 0
    forget_tells(&board.view_seen)
    memset(board.erratic_chances, 0, sizeof(board.erratic_chances))
    if board.standing.rounds_left >= 0 and board.game_settings.spite:
        board.match_worth = whist_match_worth(&board.standing) * board.settings.match_play
        if may_need_a_long_shot(board):
            board.settings.prior_weight *= LONG_SHOT_TRUST
        board.swing = whist_match_swing(&board.view, &board.standing, board.seat)
    if board.settings.inference > 0 and whist_sight(&board.view) != BLIND:
        read_the_others(board, position)
    if board.settings.memory < 1 and recall.length:
        played = board.view.shown & ~recall.start.shown
        forget_cards(board, played, rng)
    board.usual_bid = 0
    if board.view.bids_left and board.game_settings.boldness:
        advantages_in(board, &board.view, &board.view_seen, whist_legal(&board.view), values)
        board.usual_bid = best_move(whist_legal(&board.view), values)
    whist_prepare_dealer(
        &board.dealer, &board.view, position.turned_up_unknown, board.forgotten_tricks
    )


cdef inline void read_the_others(Board* board, const Position* position) noexcept nogil:
    """A seat that forgets cards does not recall whole rounds."""
    cdef int seat
    board.clue_count = collect_clues(position, board.clues, &board.view_seen)
    memset(board.reckonings, 0, sizeof(board.reckonings))
    if position.earlier_count and board.settings.memory == 1:
        board.studied = study_rounds(board.studies, position, board.knowledge.rival)
    for seat in range(board.view.rules.players):
        if has(board.studied, seat):
            board.erratic_chances[seat] = board.studies[seat].erratic_chance
        else:
            board.erratic_chances[seat] = whist_erratic_chance(&board.view, &board.standing, seat)


cdef inline const Profile* profile_of_mover(const Board* board, const Whist* game) noexcept nogil:
    """NULL if it has none. A profile goes by the mover's own cards, so it needs them in sight."""
    if has(board.studied, game.to_move) and whist_sight(game) == OPEN:
        return &board.studies[game.to_move].profile
    return NULL


cdef inline float odds_of_clue(const Board* board, const WhistClue* clue, Set moves) noexcept nogil:
    cdef const Profile* profile = profile_of_mover(board, &clue.before)
    cdef float values[MOVES]
    advantages_in(board, &clue.before, &clue.seen, moves, values)
    if not profile:
        return softened_odds(&board.settings, moves, values, clue.move)
    odds_by_profile(profile, &clue.before, moves, values)
    return (1 - profile.slips) * values[clue.move] + profile.slips / count(moves)


cdef inline void forget_cards(Board* board, Set played, Rng* rng) noexcept nogil:
    cdef Whist* view = &board.view
    cdef float memory = board.settings.memory
    cdef int card, seat
    played &= ~view.trick & ~view.dealers_card
    while played:
        card = pop_lowest(&played)
        if random_fraction(rng) >= memory:
            view.shown ^= bit(card)
    for seat in range(view.rules.players):
        if random_fraction(rng) >= memory:
            view.lacks[seat] = 0
            memset(board.view_seen.tells[seat], 0, sizeof(board.view_seen.tells[seat]))


cdef inline void advantages_in(
    const Board* board, const Whist* game, const Public* seen, Set moves, float* values
) noexcept nogil:
    whist_policy(policy_of(&board.knowledge, game.to_move == board.seat), game, seen, moves, values)


cdef inline float likelihood(
    Board* board, int seat, Set hand, int kind, Set spare, float floor, Rng luck
) noexcept nogil:
    cdef Reckoning fresh = Reckoning(hand, seat, 0, 1)
    cdef Reckoning* own = &fresh
    cdef WhistClue* clue
    cdef Set moves
    if kind == SOUND and board.clue_count and not board.forgotten_tricks:
        own = recall_reckoning(board.reckonings, fresh)
    while own.clues_read < board.clue_count and own.odds >= floor:
        clue = &board.clues[own.clues_read]
        own.clues_read += 1
        # Our own card is hidden only on our forehead, where everyone else's bid tells on it.
        if clue.before.to_move != seat and seat != board.seat:
            continue
        clue.before.hands[seat] = hand | board.view.hands[seat] | clue.played_since
        if clue.before.bids_left:
            # The cards played to forgotten tricks are somewhere among the spare ones.
            clue.before.hands[seat] |= random_subset(&luck, spare, board.forgotten_tricks)
        moves = whist_legal(&clue.before) | bit(clue.move)
        if kind == ERRATIC and seat != board.seat:
            own.odds /= count(moves)
        elif not is_single(moves):
            own.odds *= odds_of_clue(board, clue, moves)
    return own.odds if own.odds >= floor else 0


cdef inline void set_up(Board* board, const Set* hands, Rng* rng) noexcept nogil:
    look(board)
    whist_fill_hands(&board.dealer, &board.game, hands, rng)
    if whist_hides_bids(&board.game):
        board.secret_bids = random_word(rng)


cdef inline bint event(const Board* board) noexcept nogil:
    return board.game.won[board.seat] == board.game.bids[board.seat]


cdef inline LineResult judge(const Board* board) noexcept nogil:
    """The value is the round's margin in points. The event, and any seat's success, is a bid
    made. The fact is the tricks taken.
    """
    cdef const Whist* game = &board.game
    cdef float margin = whist_margin(game, board.seat)
    cdef float others = whist_score(game, board.seat) - margin
    cdef float points = margin - (board.game_settings.spite - 1) * others
    cdef float utility = (points + streak_prospect(game, board.seat)) / whist_stake(game)
    cdef float match = 0
    cdef Set made = 0
    cdef int seat
    for seat in range(game.rules.players):
        made |= <Set>(game.won[seat] == game.bids[seat]) << seat
    if board.match_worth:
        match = whist_match_chance(game, &board.standing, board.seat)
        # Scaled back to the range that the priors and the other settings are in.
        utility = (utility + board.match_worth * match) / stakes_per_utility(board)
    return line_result(utility, margin, match, event(board), game.won[board.seat], made)


cdef inline float leaning(const Board* board, int move) noexcept nogil:
    return whist_taste(&board.game_settings, &board.view, board.usual_bid, move)


cdef inline int twin(const Board* board, Set moves, int card) noexcept nogil:
    """The lowest of the moves that plays just like this one: no live card lies between them."""
    cdef const Whist* view = &board.view
    cdef Set live = board.dealer.unseen | board.dealer.held_on_show | view.trick
    cdef int lower = card - 1
    while not view.bids_left and lower >= card & 48 and not has(live, lower):
        if has(moves, lower):
            card = lower
        lower -= 1
    return card


cdef inline void deal(Board* board, Rng* rng, Set* hands) noexcept nogil:
    whist_deal(&board.dealer, rng, hands)


cdef inline Set legal(const Board* board) noexcept nogil:
    return whist_legal(&board.game)


cdef inline void play(Board* board, int move) noexcept nogil:
    """The others' secret bids are left to chance: in the tree, they would answer ours."""
    whist_play(&board.game, move)
    while whist_hides_bids(&board.game):
        whist_play(&board.game, random_member(&board.secret_bids, whist_legal(&board.game)))


cdef inline bint is_over(const Board* board) noexcept nogil:
    return board.game.tricks_left == 0


cdef inline void play_out_at_random(Board* board, Rng* rng, float* rewards) noexcept nogil:
    random_playout(&board.game, rng)
    textbook_rewards(&board.game, rewards)


cdef inline Set holders(const Board* board) noexcept nogil:
    return board.dealer.holders


cdef inline Set unseen(const Board* board) noexcept nogil:
    return board.dealer.unseen


cdef inline Set may_hold(const Board* board, int holder) noexcept nogil:
    return board.dealer.may_hold[holder]


cdef inline float chain_effort(const Board* board) noexcept nogil:
    return CHAIN_EFFORT


cdef inline int guess_kind(const Board* board, int holder, Rng* rng) noexcept nogil:
    return ERRATIC if random_fraction(rng) < board.erratic_chances[holder] else SOUND


cdef inline void seat_kinds(Board* board, const uint8_t* kinds) noexcept nogil:
    board.kinds = kinds


cdef inline Set their_odds(
    const Board* board, const Whist* game, const Public* seen, Set moves, float* odds
) noexcept nogil:
    """Those of a sound player. Returns the moves that have odds: one of any that play alike."""
    cdef const Profile* profile = profile_of_mover(board, game)
    cdef Set distinct = distinct_cards(game, moves)
    if is_single(distinct):
        odds[highest(distinct)] = 1
        return distinct
    advantages_in(board, game, seen, moves, odds)
    if profile and not profile.is_sound:
        odds_by_profile(profile, game, moves, odds)
        return moves
    softmax(distinct, odds, board.knowledge.temperature, odds)
    return distinct


cdef inline int their_move(const Board* board, Set moves, Rng* rng) noexcept nogil:
    cdef float odds[MOVES]
    if has(holders(board), board.game.to_move) and board.kinds[board.game.to_move] == ERRATIC:
        return random_member(rng, moves)
    return move_by_odds(their_odds(board, &board.game, &board.seen, moves, odds), odds, rng)


cdef inline void look(Board* board) noexcept nogil:
    board.game, board.seen = board.view, board.view_seen


cdef inline void advantages(const Board* board, Set moves, float* values) noexcept nogil:
    advantages_in(board, &board.game, &board.seen, moves, values)


cdef inline Set moves_in_style(const Board* board, Set moves) noexcept nogil:
    return distinct_cards(&board.game, moves)


cdef inline void advance(Board* board, int move) noexcept nogil:
    play_in_public(&board.game, &board.seen, move)


cdef inline bint can_judge(const Board* board) noexcept nogil:
    return is_over(board)


cdef inline int least_deals(const Board* board) noexcept nogil:
    return LONG_SHOT_DEALS // board.view.size if may_need_a_long_shot(board) else 0


cdef inline float stake(const Board* board) noexcept nogil:
    return whist_stake(&board.view)


cdef inline float stakes_per_utility(const Board* board) noexcept nogil:
    return 1 + board.match_worth * board.swing if board.match_worth else 1


cdef inline bint plays_for_match(const Board* board) noexcept nogil:
    return board.match_worth != 0
