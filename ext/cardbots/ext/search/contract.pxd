# What a search asks of a game, and what it hands back.
#
# A game's `kernel.pyx` cimports all of its `board.pxd` and includes the searches, so each game gets
# its own copy with every call inlined. A name that is missing below is a compile error.
#
# `Position` is a view that has been checked. The bindings' `State` holds one as `position`.
#
# `Board` is one seat's view with a game to try moves in. Its fields:
#   view, game      The game's state, with `to_move` and `hands`: as seen, and as sampled.
#   seat            Who is searching.
#   settings        Those of every game, below.
#   game_settings   A `GameSettings`: never empty, with fields named as the game's settings are.
#   knowledge       The networks.
#   clue_count      How many past moves inference can read.
#
# Hidden cards are dealt to *holders*: mostly the other seats. Unseen cards that no holder has are
# *spare*. `hands` is indexed by holder.
#
# For both searches:
#   sit(board, position, rng)         Take the view.
#   fingerprint(position)             A hash of the position, without what a view may leave out.
#   deal(board, rng, hands)           Sample hidden hands, uniformly among those that fit the view.
#   set_up(board, hands, rng)         Start `game` afresh from the view and these hands.
#   legal(board), play(board, move), is_over(board)
#   play_out_at_random(board, rng, rewards)
#                                     Finish as `random` would, and give each seat's reward.
#   VALUE_PER_REWARD                  From those rewards to the unit that people read.
#
# For inference:
#   holders(board), unseen(board), may_hold(board, holder)
#   guess_kind(board, holder, rng)    What kind of player it is, before this deal's moves are read.
#   chain_effort(board)               The chain's steps to a deal, times the root of its turnover.
#   likelihood(board, holder, hand, kind, spare, floor, luck)
#                                     The odds that it made the moves seen, or 0 once below `floor`.
#
# For the guided search:
#   look(board)                       Put the bare view in `game`, for the policy to judge.
#   advantages(board, moves, values)  The policy's opinion, from what the mover can see.
#   seat_kinds(board, kinds)          Take the holders to be of these kinds.
#   their_move(board, moves, rng)     What another seat might do, given its kind.
#   moves_in_style(board, moves)      Those that the searching seat considers, later in a line.
#   advance(board, move)              Play, and keep up whatever else the policy reads.
#   can_judge(board), judge(board)    Whether a line has gone far enough, and its `LineResult`.
#   event(board)                      The result's EVENT. Where the first move settles that, a
#                                     forecast takes it from GLANCES more deals for each line.
#   leaning(board, move)              A taste for a first move, whatever its results.
#   twin(board, moves, move)          The most natural first move that is sure to fare as this does.
#   least_deals(board)                How many to try before thrift may drop a move.
#   enumerate_moves(board, moves, tallies, budget)
#                                     Fill in each move's tally exactly, if the budget allows.
#   stake(board)                      The VALUE between a good deal and a bad one.
#   stakes_per_utility(board)         More than 1 where the match has come to outweigh the deal.
#   plays_for_match(board)
#
# For the choice of a move, from the game's `choice.pxd`:
#   random_moves(moves)               Those that `random` picks among.
#   rules_of_thumb(position, moves, values)
#   searches_here(position, style)    False where a level's settings leave it to the rules of thumb.
#   sure_wins(position, moves)        Those that are proved to win the deal.
#   first_moves(position, moves, wins)
#                                     Those that go before the others, whatever their scores.
#   considered_moves(board, moves)    Those that are in the level's style.
#   habits(board, moves, values)      How a person who does not think ahead rates each move.
#   quirks(board, position, moves, habits, values)
#                                     What sways a level besides, whatever its foresight.
#   absurd_moves(board, moves)        Those that even a novice would laugh at.
#   natural_twin(board, moves, move)  The one that a person would play, of those that play alike.
#   is_obvious(board, move)           Even a careless player makes this move, if it is the best.
#   is_plausible(board, move, finding)
#                                     A careless player might make it in place of a better one.
#   surplus(board, best)              What a seat that presses no lead can afford to give away...
#   kind_moves(board, moves, dice)    ...and the moves that it might then make.
#
# For hints, from the same file:
#   value_unit(board)
#   has_odds(position)                Whether even a forced move is worth a forecast.
#   is_worth_stating(position, move, chance)
#                                     Whether a reason gives this chance of the move's EVENT.

from cardbots.ext.base.bits cimport Set
from cardbots.ext.nn.network cimport Layers

cdef enum:
    MOVES = 64  # Move codes lie below this in every game.
    SEATS = 8  # Likewise seats.
    FACTS = 27
    HOLDERS = SEATS + 1  # One to spare, for a hidden card that is in no hand.


cdef struct Settings:
    # Filled by name from an agent's settings, which docs/agents.md explains.
    float exploration
    float prior_weight
    float thrift
    float foresight
    float carelessness
    float memory
    float inference
    float tolerance
    float match_play


cdef struct Knowledge:
    # NULL where the rules of thumb stand in for a network.
    const Layers* policy
    const Layers* value
    const Layers* rival  # The policy that the others are expected to follow.
    float temperature  # The advantage that makes the policy e times as fond of a move.


cdef enum:
    # The measures of a line's result.
    UTILITY  # What the search maximises. About 1 separates a good result from a bad one.
    VALUE  # The deal's result in a unit that people read, without the match, costs or leanings.
    MATCH  # The chance of winning the match, if that is being played for.
    EVENT  # 1 if the thing happened whose chance a reason states. The game says what it is.
    MEASURES


cdef struct LineResult:
    # What a line of play came to, for the seat that is searching.
    float measures[MEASURES]
    int fact  # Tallied for explanations, so from 0 to FACTS - 1. The game says what it is.
    Set successes  # The seats that got what they played for.


cdef inline LineResult line_result(
    float utility, float value, float match, bint event, int fact, Set successes
) noexcept nogil:
    cdef LineResult result
    result.measures[UTILITY], result.measures[VALUE] = utility, value
    result.measures[MATCH], result.measures[EVENT] = match, event
    result.fact, result.successes = fact, successes
    return result


cdef inline const Layers* policy_of(const Knowledge* knowledge, bint is_ours) noexcept nogil:
    return knowledge.policy if is_ours else knowledge.rival
