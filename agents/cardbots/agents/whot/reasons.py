"""One reason for a move in Whot: what it threatens, what it keeps, and what others have shown."""

from collections import Counter

from cardbots.agents.reason import English, Reason
from cardbots.ext.whot import bindings as whot
from cardbots.rules import Turn
from cardbots.rules.cards import members
from cardbots.rules.move import as_move
from cardbots.rules.whot.cards import whot_cards, whot_code, whot_suits
from cardbots.rules.whot.position import WhotPosition

WAITING_MOVES = 1 << whot.DRAW | 1 << whot.PASS

_NEARLY_OUT = 2  # Cards.
_HIGH_COUNT = 10  # Points.

_SENTENCES = {
    "goes-out": "Goes out",
    "forced-win": "Starts a run that empties the hand before anyone can stop it",
    "draw-wins": "Takes the last of the market, which ends the deal with a certain win",
    "sure-win": "Leads to a certain win of the deal, whatever the others hold",
    "draw-ends-deal": "Takes the last of the market, which ends the deal",
    "ends-deal": "Ends the deal, so that the hands are counted",
    "cannot-finish": "Empties the hand, but an action card cannot go out, so one must be drawn",
    "passes-debt": "Answers the pick, and leaves {count:card} for another to draw",
    "clears-debt": "Cancels the pick, and saves drawing {count:card}",
    "takes-debt": "Takes {count:card} for the pick, and keeps the answer for later",
    "draw-keeps-whot": "Draws, to keep the Whot for the end",
    "draw-keeps-hand": "Draws, to keep {card:name} for a better moment",
    "draw-keeps-all": "Draws, and holds on to the {count:card} that could be played",
    "keeps-drawn-card": "Keeps {card:name} for a better moment",
    "ends-turn": "Ends the turn, and keeps the other cards for later",
    "opens-double": "Lets {count:more card} of its number go in the same turn",
    "opens-run": "Lets the turn go on, with {count:card} in hand that can follow",
    "strands-actions": "Leaves only action cards in hand, and none of those can go out",
    "stops-leader": "Goes after a player who is down to {count:card}",
    "general-market": "Sends every other player to market",
    "pick": "Makes the next player answer or draw {count:card}",
    "pick-unanswerable": "Makes the next player draw {count:card}, with no answer possible",
    "pick-empty": "Hands the next player a pick, but there is nothing left to draw",
    "keeps-turn": "Keeps the turn, with {count:card} in hand that can follow",
    "keeps-turn-stuck": "Keeps the turn, but no card in hand can follow",
    "skips": "Costs the next player a turn",
    "suit-they-drew-on": "Asks for {suit:plural}, on which the next player drew last time",
    "call-held": "Spends a Whot to call {suit:plural}, with {count} of them in hand",
    "call-unheld": "Spends a Whot to call {suit:plural}, with none in hand",
    "sheds-points": "Sheds {count:point} before a short hand can go out",
    "last-of-suit": "Gets rid of the only {suit} in hand",
    "suit-held": "Leaves a {suit} on top, with {count} more in hand to follow",
    "for-the-count": "Plays for a low count in the match, though it wins this deal less often",
}

DRAWBACKS = frozenset(
    ("cannot-finish", "strands-actions", "pick-empty", "keeps-turn-stuck", "call-unheld")
)

ENGLISH = English(
    _SENTENCES,
    card_name=lambda card: "the Whot" if card == "whot" else card.replace("-", " "),
    plural=lambda suit: "crosses" if suit == "cross" else f"{suit}s",
)


def for_move(position: WhotPosition, move: int, *, is_sure_win: bool) -> Reason:
    after = position.state.after(move)
    if ending := _ending(position, move, after, is_sure_win=is_sure_win):
        return ending
    if move == whot.DRAW:
        return _draw(position)
    if move != whot.PASS:
        return _threat(position, move, after) or _suit(position, move)
    if drawn := position.view.just_drew:
        return Reason("keeps-drawn-card", card=spelt(whot_cards.read(drawn, "justDrew")))
    return (_action(position, after) if position.state.run else None) or Reason("ends-turn")


def _suits_held(position: WhotPosition) -> Counter[int]:
    hand = position.state.hand(position.view.seat)
    return Counter(whot.SUITED_CARDS[card][0] for card in members(hand) if card < whot.FIRST_WHOT)


def spelt(card: int) -> str:
    return whot_cards.names[min(card, whot.FIRST_WHOT)]


def _neighbour(position: WhotPosition) -> int:
    return position.state.seat_after(position.view.seat, 0)


def _ending(
    position: WhotPosition, move: int, after: whot.State, *, is_sure_win: bool
) -> Reason | None:
    """For a move that ends the deal, or is sure to win it."""
    state, view = position.state, position.view
    if not after.hand(view.seat):
        return Reason("goes-out")
    is_last_turn = after.turn >= view.rules.max_turns
    # Where a draw goes on until a card fits, only the market knows how many it takes.
    is_known = move != whot.DRAW or position.draw_count(move) is not None or is_last_turn
    is_known |= (after.hand(view.seat) ^ state.hand(view.seat)).bit_count() == 1
    takes_last = (
        move == whot.DRAW and after.ending and not is_last_turn and position.draw_count(move) != 0
    )
    if is_sure_win:
        if move != whot.PASS and not after.ending and state.goes_out(move):
            return Reason("forced-win")
        return Reason("draw-wins" if takes_last else "sure-win")
    if after.ending and is_known:
        return Reason("draw-ends-deal" if takes_last else "ends-deal")
    return None


def _draw(position: WhotPosition) -> Reason:
    state = position.state
    if state.debt:
        return Reason("takes-debt", count=position.draw_count(whot.DRAW) or 0)
    listed = position.legal & ~WAITING_MOVES
    whots = state.hand(position.view.seat) >> whot.FIRST_WHOT << whot.FIRST_WHOT
    cards = listed & (1 << whot.FIRST_WHOT) - 1 | (whots if listed >> whot.FIRST_WHOT else 0)
    if not cards:
        return Reason("ends-turn")  # A lenient caller's table may offer a draw or a pass.
    if cards.bit_count() > 1:
        return Reason("draw-keeps-all", count=cards.bit_count())
    if cards == whots:
        return Reason("draw-keeps-whot")
    return Reason("draw-keeps-hand", card=spelt(cards.bit_length() - 1))


def _threat(position: WhotPosition, move: int, after: whot.State) -> Reason | None:
    """What the card does, beyond leaving its suit on top."""
    state, view = position.state, position.view
    rest = after.hand(view.seat)
    if len(view.hand) == 1:
        return Reason("cannot-finish")
    if state.debt and not state.run:
        if owed := min(after.debt, after.drawable.bit_count()):
            return Reason("passes-debt", count=owed)
        if not after.debt and (saved := position.draw_count(whot.DRAW)):
            return Reason("clears-debt", count=saved)
    if after.follow_ups:
        code = "opens-double" if view.rules.double_decking_by == "number" else "opens-run"
        return Reason(code, count=(rest & after.follow_ups).bit_count())
    if not rest & ~state.rules.actions and not view.rules.finish_on_action and after.drawable:
        return Reason("strands-actions")
    return (
        _action(position, after) if state.rules.actions >> min(move, whot.FIRST_WHOT) & 1 else None
    )


def _action(position: WhotPosition, after: whot.State) -> Reason | None:
    """What an action card does, once the turn that played it is over."""
    view, neighbour = position.view, _neighbour(position)
    sizes = zip(view.hand_sizes, after.hand_sizes(len(view.hand_sizes)), strict=True)
    drew = {
        seat: now > then for seat, (then, now) in enumerate(sizes) if then and seat != view.seat
    }
    owed = min(after.debt, after.drawable.bit_count())
    is_skipped = after.to_move not in (view.seat, neighbour)
    if (size := view.hand_sizes[neighbour]) <= _NEARLY_OUT and (
        drew[neighbour] or owed or is_skipped
    ):
        return Reason("stops-leader", seat=neighbour, count=size)
    if all(drew.values()):
        return Reason("general-market")
    if after.debt:
        code = "pick" if after.playable & position.state.market else "pick-unanswerable"
        return Reason(code, count=owed) if owed else Reason("pick-empty")
    if is_skipped:
        return Reason("skips", seat=neighbour)
    if after.to_move != view.seat:
        return None
    followers = (after.hand(view.seat) & after.playable).bit_count()
    return Reason("keeps-turn", count=followers) if followers else Reason("keeps-turn-stuck")


def _suit(position: WhotPosition, move: int) -> Reason:
    view, is_call = position.view, move >= whot.FIRST_WHOT
    suit = move - whot.CALL if is_call else whot.SUITED_CARDS[move][0]
    name, held = whot_suits.names[suit], _suits_held(position)[suit]
    if _suit_drawn_on(position, neighbour := _neighbour(position)) == suit:
        return Reason("suit-they-drew-on", suit=name, seat=neighbour)
    if is_call:
        return (
            Reason("call-held", suit=name, count=held) if held else Reason("call-unheld", suit=name)
        )
    shortest = min(size for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat)
    points = whot.points(1 << move)
    if view.rules.match != "single" and points >= _HIGH_COUNT and shortest <= _NEARLY_OUT:
        return Reason("sheds-points", count=points)
    if held == 1:
        return Reason("last-of-suit", suit=name)
    return Reason("suit-held", suit=name, count=held - 1)


def _suit_drawn_on(position: WhotPosition, seat: int) -> int | None:
    """The suit that was asked for, if the seat's latest decision was a draw that it did not owe."""
    has_drawn, rules = False, position.view.rules
    for turn in reversed(position.view.history):
        if not isinstance(turn, Turn):
            continue
        move = whot_code(as_move(turn.move))
        if not has_drawn:
            if turn.seat == seat and move != whot.DRAW:
                return None
            has_drawn = turn.seat == seat
        elif move < whot.FIRST_WHOT:
            was_free = rules.play_again == "any" and position.state.rules.actions >> move & 1
            was_owed = position.state.rules.pick(move)
            return None if was_free or was_owed else whot.SUITED_CARDS[move][0]
        elif not WAITING_MOVES >> move & 1:
            # A Whot may have handed a debt on.
            return None if rules.whot_blocks_pick or move == whot.LAST_WHOT else move - whot.CALL
    return None
