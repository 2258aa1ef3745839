"""Checks a Whist view by replaying it in the compiled rules."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from cardbots.ext.whist.bindings import State
from cardbots.rules._shapes import check_shape
from cardbots.rules.cards import bit_set, members
from cardbots.rules.errors import InputError, ViewError, counted, in_range, quote
from cardbots.rules.move import Move
from cardbots.rules.plain import plain_view
from cardbots.rules.position import MOST_SCORE, Position, check_by_seat
from cardbots.rules.whist.cards import (
    WHIST_BIDS,
    WHIST_PLAYS,
    WHIST_RANKS,
    WHIST_SUIT_STRIDE,
    whist_cards,
    whist_code,
    whist_suit_name,
    whist_suits,
)
from cardbots.rules.whist.options import MOST_ROUNDS
from cardbots.rules.whist.view import VisibleCard, WhistView


class WhistPosition(Position[WhistView]):
    game = "whist"
    state: State

    def _read(self) -> None:
        self._rules = self.view.rules
        self._first_leader: int | None = None  # Who won the last forgotten trick, if any.
        self._unnamed = self._rules._compiled.pack
        self._dealers_card: int | None = None
        self.state = self._start()
        self._sight = self._read_sight()
        self.hand = self._read_hand()
        self._replay_bids()
        self._read_foreheads()
        self._replay_plays()
        self._read_match()
        self.legal = self.state.legal()
        self.moves = WHIST_BIDS if self.state.is_bidding else WHIST_PLAYS

    def hand_index(self, code: int) -> int | None:
        return None if self.state.is_bidding else self.hand.index(code)

    def _allowed_by(self, move: Move) -> int:
        return ((move.bid is not None) == self.state.is_bidding) << whist_code(move)

    def _as_playable(self, move: Move) -> dict[int, Move]:
        if self.state.is_bidding:
            bid = 0 if move.pass_ else move.bid
            return {bid: move} if bid is not None and 0 <= bid <= self.view.cards_per_player else {}
        if move.card is None:
            return {}
        card = whist_cards.read(move.card, "card")
        is_held = self.state.hand(self.view.seat) >> card & 1
        return {card: replace(move, card=whist_cards.names[card])} if is_held else {}

    def _take(self, text: str, field: str, index: int | None = None, seat: int = -1) -> int:
        """Read a card of this seat, which the view may name only once."""
        card = whist_cards.read(text, field, index)
        if card == self._dealers_card and seat != self.state.dealer:
            cause = f"set the trump, so it belongs to the dealer, seat {self.state.dealer}"
        elif self._unnamed >> card & 1:
            self._unnamed ^= 1 << card
            return card
        elif (pack := self._rules._compiled.pack) >> card & 1:
            cause = "appears twice in this view"
        else:
            cause = f"is not in this deck ({WHIST_RANKS[next(members(pack))]} to A)"
        raise ViewError(field.replace("[]", f"[{index}]"), f"{quote(text)} {cause}")

    def _start(self) -> State:
        view, rules = self.view, self._rules
        in_range("seat", view.seat, 0, rules.players - 1, ViewError)
        in_range("starter", view.starter, 0, rules.players - 1, ViewError)
        size = in_range("cardsPerPlayer", view.cards_per_player, 1, rules._largest_hand, ViewError)

        turned_up = suit = -1
        if view.trump_suit is not None:
            suit = whist_suits.read(view.trump_suit, "trumpSuit")
        if view.trump_card is not None:
            turned_up = self._take(view.trump_card, "trumpCard")
            if suit not in (-1, turned_up // WHIST_SUIT_STRIDE):
                raise ViewError("trumpSuit", f"is not the suit of {quote(view.trump_card)}")
            suit = turned_up // WHIST_SUIT_STRIDE
        if not rules._compiled.turns_up_a_card(size):
            suit = self._trump_without_a_card(suit, turned_up)
        elif suit < 0:
            cause = f"is required (or trumpSuit): a round of {counted(size, 'card')} has a trump"
            raise ViewError("trumpCard", cause, "missing")
        if turned_up >= 0 and rules.trump_from == "dealer":
            self._dealers_card = turned_up
            self._unnamed |= 1 << turned_up  # It may be named once more, as the dealer's.
        return State(rules._compiled, size, view.starter, suit, turned_up)

    def _read_sight(self) -> str:
        """Where that changes during the match, a view with no `round` shows it by its cards."""
        view, rules = self.view, self._rules
        sight: str = rules.one_card_rounds
        if "-then-" in sight:
            if view.round is None:
                sight = "forehead" if view.visible_cards else "blind"
            else:
                sight = rules._sight(self._round_index())
            self.state.set_sight(sight)
        return sight

    def _trump_without_a_card(self, suit: int, turned_up: int) -> int:
        view, rules = self.view, self._rules
        field = "trumpSuit" if turned_up < 0 else "trumpCard"
        is_listed = view.cards_per_player in rules.no_trump_sizes
        if is_listed or not rules.trump_order:
            if suit >= 0:
                kind = "whose size is in noTrumpSizes" if is_listed else "that deals the whole deck"
                raise ViewError(field, f"a round {kind} has no trump")
            return suit
        if turned_up >= 0:
            raise ViewError(field, "under trumpOrder no card is turned up")
        if view.round is None:
            return suit
        name = rules._ordered_trump(self._round_index())
        ordered = -1 if name is None else whist_suits.read(name, field)
        if suit not in (-1, ordered):
            raise ViewError(field, f"by trumpOrder, round {view.round} has {name or 'no trump'}")
        return ordered

    def _round_index(self) -> int:
        view, rounds = self.view, self._rules.rounds
        index = in_range("round", view.round, 1, len(rounds), ViewError) - 1
        if (size := rounds[index]) != view.cards_per_player:
            cause = f"round {view.round} deals {counted(size, 'card')}, not {view.cards_per_player}"
            raise ViewError("round", cause)
        return index

    def _read_hand(self) -> list[int]:
        view = self.view
        return [self._take(text, "hand[]", i, view.seat) for i, text in enumerate(view.hand)]

    def _read_foreheads(self) -> None:
        view, state = self.view, self.state
        if state.hides_own_card and view.hand:
            cause = f"must be left out: a {self._sight} round is bid without seeing it"
            raise ViewError("hand", cause)
        if not state.has_foreheads:
            if view.visible_cards:
                raise ViewError("visibleCards", "belongs only to a forehead round")
            return
        if not state.is_bidding:  # The one card must be played, whatever the others hold.
            return
        if missing := self._place_visible_cards(view.visible_cards):
            raise ViewError("visibleCards", f"needs the card of seat {min(missing)}")

    def read_foreheads_in_play(self) -> None:
        """They do not bear on the move, so only a sample needs them."""
        view = self.view
        if self.state.is_bidding or not view.visible_cards:
            return
        view = plain_view(view)
        check_shape(replace(view, bids=(), plays=()), self.game)
        try:
            self._place_visible_cards(view.visible_cards, {seat for seat, _ in view.plays})
            if not self.state.is_dealable():
                raise ViewError("trumpSuit", "every trump is in sight, so none was turned up")
        except InputError as error:
            raise error.within(self.game) from None

    def _place_visible_cards(
        self, visible: Sequence[VisibleCard], have_played: Collection[int] = ()
    ) -> set[int]:
        """Returns the other seats that are not listed."""
        missing = set(range(self._rules.players)) - {self.view.seat}
        for index, (seat, text) in enumerate(visible):
            field = f"visibleCards[{index}].seat"
            if in_range(field, seat, 0, self._rules.players - 1, ViewError) not in missing:
                raise ViewError(field, f"seat {seat} is this view's own, or is listed twice")
            missing.remove(seat)
            if seat not in have_played:
                card = self._take(text, "visibleCards[].card", index, seat)
                if seat == self.state.dealer and self._dealers_card not in (None, card):
                    cause = "must be trumpCard, which is the dealer's only card"
                    raise ViewError(f"visibleCards[{index}].card", cause)
                self.state.set_hand(seat, 1 << card)
        return missing

    def _replay_bids(self) -> None:
        view, state, players = self.view, self.state, self._rules.players
        bids: dict[int, tuple[int, int]] = {}
        for index, (seat, bid) in enumerate(view.bids):
            try:
                if in_range("seat", seat, 0, players - 1, ViewError) in bids:
                    raise ViewError("seat", f"seat {seat} has bid twice")
                bids[seat] = index, in_range("bid", bid, 0, view.cards_per_player, ViewError)
            except InputError as error:
                raise error.within(f"bids[{index}]") from None
        if self._rules.bidding == "secret" and len(bids) < players:
            if bids:
                raise ViewError("bids", "must be left out until all are in, as bidding is secret")
            state.begin_bids_at(view.seat)
        while bids:
            if state.to_move not in bids:
                cause = (
                    f"seat {min(bids)} has bid, but seat {state.to_move} comes first and has not"
                )
                raise ViewError("bids", cause)
            index, bid = bids.pop(state.to_move)
            if not state.legal() >> bid & 1:
                raise ViewError(f"bids[{index}].bid", hook_rule(bid, view.cards_per_player))
            state.play(bid)

    def _replay_plays(self) -> None:
        view, state, size = self.view, self.state, self.view.cards_per_player
        if view.plays and state.is_bidding:
            raise ViewError("plays", f"no card is played before seat {state.to_move} has bid")
        finished = self._skip_forgotten_tricks()
        cards = [self._take(text, "plays[].card", i, s) for i, (s, text) in enumerate(view.plays)]
        own = [card for card, play in zip(cards, view.plays, strict=True) if play[0] == view.seat]
        state.set_hand(view.seat, bit_set(self.hand + own))

        for index, (seat, text) in enumerate(view.plays):
            card = cards[index]
            if seat != state.to_move:
                field = f"plays[{index}].seat"
                in_range(field, seat, 0, self._rules.players - 1, ViewError)
                cause = f"it was seat {state.to_move}'s turn, not seat {seat}'s"
                raise ViewError(field, cause + self._forgotten_tricks_hint(len(own)))
            if state.lacks(seat) >> card & 1:
                suit = whist_suit_name(1 << card)
                cause = f"a revoke: seat {seat} plays {quote(text)} after showing no {suit}"
                raise ViewError(f"plays[{index}].card", cause)
            if seat == view.seat and not state.legal() >> card & 1:
                cause = f"a revoke: {quote(text)} was played, but {following_rule(state)}"
                raise ViewError(f"plays[{index}].card", cause)
            state.play(card)

        if state.to_move != view.seat:
            cause = f"it is seat {state.to_move}'s turn, not seat {view.seat}'s"
            raise ViewError("seat", cause + self._forgotten_tricks_hint(len(own)))
        if len(self.hand) != size - finished and not state.hides_own_card:
            cause = (
                f"holds {counted(len(self.hand), 'card')}, but {size} were dealt and "
                f"{finished} played"
            )
            raise ViewError("hand", cause + self._forgotten_tricks_hint(len(own)))
        self._credit_forgotten_tricks()
        self._place_dealers_card()
        if not state.is_dealable():
            if not view.plays:
                raise ViewError("trumpSuit", "every trump is in sight, so none was turned up")
            cause = "no deal fits these cards and the suits shown out of: there was a revoke"
            raise ViewError("plays", cause)

    def _place_dealers_card(self) -> None:
        """Unless the view has named it, it is in the dealer's hand or in a forgotten trick."""
        state, dealer, card = self.state, self.state.dealer, self.state.dealers_card
        if not card & self._unnamed:
            return
        if state.hand_size(dealer) and not state.hand(dealer) and not state.lacks(dealer) & card:
            state.set_hand(dealer, card)
        elif self._first_leader is not None:
            state.discard_dealers_card()
        elif dealer == self.view.seat:
            raise ViewError("hand", "must hold trumpCard, as this seat dealt and has not played it")
        else:
            cause = f"seat {dealer} dealt, but plays as if it did not hold trumpCard"
            raise ViewError("plays", cause)

    def _forgotten_tricks_hint(self, own_plays: int) -> str:
        is_short = len(self.hand) + own_plays < self.view.cards_per_player
        if is_short and not self.view.tricks_won and not self.state.is_bidding:
            return "; if plays leaves out old tricks, send tricksWon"
        return ""

    def _skip_forgotten_tricks(self) -> int:
        """Move on to the first trick in `plays`. Returns how many tricks are finished in all."""
        view, players = self.view, self._rules.players
        finished = listed = len(view.plays) // players
        if view.tricks_won:
            check_by_seat("tricksWon", view.tricks_won, players, 0, view.cards_per_player)
            finished = sum(view.tricks_won)
            if finished and self.state.is_bidding:
                raise ViewError("tricksWon", "no trick is won before the bidding ends")
            if finished < listed:
                cause = f"counts {counted(finished, 'trick')}, but plays finishes {listed}"
                raise ViewError("tricksWon", cause)
        if finished >= view.cards_per_player:
            field = "plays" if finished == listed else "tricksWon"
            raise ViewError(field, "the round is finished, so there is no move to make")
        if finished > listed:
            leader = view.plays[0][0] if view.plays else view.seat
            in_range("plays[0].seat", leader, 0, players - 1, ViewError)
            self._first_leader = leader
            self.state.skip_tricks(finished - listed, leader)
        return finished

    def _credit_forgotten_tricks(self) -> None:
        if not self.view.tricks_won:
            return
        for seat, (claimed, seen) in enumerate(
            zip(self.view.tricks_won, self.state.won, strict=True)
        ):
            least = seen + (seat == self._first_leader)
            if claimed < least:
                cause = f"is {claimed}, but the leads and plays show that seat {seat} won {least}"
                raise ViewError(f"tricksWon[{seat}]", cause)
            if claimed > seen:
                self.state.credit_tricks(seat, claimed - seen)

    def _read_match(self) -> None:
        view, rules = self.view, self._rules
        if view.streaks:
            # With streaks off, a frontend's own count is harmless.
            longest = (rules.streak_length or MOST_ROUNDS) - 1
            check_by_seat("streaks", view.streaks, rules.players, -longest, longest)
            self.state.set_streaks(view.streaks)
        if view.scores:
            check_by_seat("scores", view.scores, rules.players, -MOST_SCORE, MOST_SCORE)
        if view.round is not None:
            index = self._round_index()
            if view.scores:
                earlier, later = rules.rounds[:index], rules.rounds[index + 1 :]
                self.state.set_standing(view.scores, earlier, later)


def hook_rule(bid: int, size: int) -> str:
    return f"the hook bars {bid}: the last bidder may not bring the total to {size}"


def following_rule(state: State) -> str:
    """Why the seat to move may not play just any card."""
    seat, suit = state.to_move, whist_suit_name(state.led)
    if state.hand(seat) & state.led:
        return f"seat {seat} holds {suit} and must follow suit"
    return f"seat {seat} has no {suit} and holds a trump, so must play a trump"
