"""Checks a playthrough against the model, from its JSON alone, as an outside engine would."""

from types import MappingProxyType

from tests.model.whist import SUITS, Whist
from tests.model.whot import Whot


def check(vector):
    """Raises AssertionError at the first difference."""
    table = WhistTable(vector) if vector["game"] == "whist" else WhotTable(vector)
    model = table.model
    assert model.players == vector["players"]
    for number, deal in enumerate(vector["deals"]):
        assert model.between_deals
        assert not model.over
        position, before = table.USUAL | deal["position"], list(model.scores)
        table.deal(deal, [position["hands"][str(seat)] for seat in range(model.players)])
        for turn, step in enumerate(deal["steps"]):
            where = f"deal {number}, step {turn}"
            assert not model.between_deals, where
            assert_same(table.position(), position, where)
            assert_same(sorted(model.legal()), sorted(step["legal"]), where)
            model.play(step["move"])
            position = updated(position, step.get("next", {}))
        assert model.between_deals, f"deal {number} is not over"
        points = [now - then for now, then in zip(model.scores, before, strict=True)]
        result = table.result() | {"points": points, "scores": model.scores}
        assert_same(result, deal["result"], f"deal {number}")
    assert model.over
    assert_same({"places": model.places(), "scores": model.scores}, vector["outcome"], "outcome")


def updated(position, changes):
    return position | {
        key: position[key] | value if isinstance(value, dict) else value
        for key, value in changes.items()
    }


def assert_same(ours, theirs, where):
    if "hands" in theirs:
        theirs = theirs | {"hands": {seat: sorted(hand) for seat, hand in theirs["hands"].items()}}
    assert ours == theirs, f"{where}: the model has {ours}, the playthrough {theirs}"


def hands_of(model):
    return {str(seat): sorted(hand) for seat, hand in enumerate(model.hands)}


class WhistTable:
    USUAL = MappingProxyType({"seesOwnHand": True, "seesOtherHands": False})

    def __init__(self, vector):
        self.model = Whist(vector["rules"], vector["deals"][0]["starter"])

    def deal(self, deal, hands):
        self.model.deal(hands, deal["trumpCard"])
        assert (self.model.size, self.model.starter) == (deal["cardsPerPlayer"], deal["starter"])
        if not deal["trumpCard"]:
            assert SUITS.get(self.model.trump) == deal.get("trumpSuit")

    def position(self):
        model = self.model
        return {
            "toMove": model.seat,
            "bids": {
                str(seat): bid for seat, bid in enumerate(model.bids_on_show) if bid is not None
            },
            "trick": model.trick,
            "tricksWon": model.won,
            "seesOwnHand": model.sees_own_hand,
            "seesOtherHands": model.sees_other_hands,
            "hands": hands_of(model),
        }

    def result(self):
        return {"tricksWon": self.model.won}


class WhotTable:
    USUAL = MappingProxyType({"justDrew": None, "doubling": False})

    def __init__(self, vector):
        dealer = vector["deals"][0]["dealer"]
        self.model = Whot(vector["rules"], vector["players"], dealer, self.shuffle)

    def shuffle(self, cards):
        assert self.reshuffles, "the playthrough has no reshuffle here"
        assert sorted(self.reshuffles[0]) == sorted(cards)
        return self.reshuffles.pop(0)

    def deal(self, deal, hands):
        assert self.model.dealer == deal["dealer"]
        self.reshuffles = list(deal["reshuffles"])
        self.seats = set(self.model.alive)
        self.model.deal(hands, deal["market"])

    def position(self):
        model = self.model
        return {
            "toMove": model.seat,
            "topCard": model.pile[-1] if model.pile else None,
            "calledSuit": model.call,
            "pendingPick": model.debt,
            "goingAgain": model.going_again,
            "justDrew": model.just_drew,
            "doubling": bool(model.run),
            "marketSize": len(model.market),
            "hands": hands_of(model),
        }

    def result(self):
        model = self.model
        assert not self.reshuffles
        is_single = model.rules["match"] == "single"
        return {
            "ending": model.ending,
            "winners": model.deal_winners,
            "hands": hands_of(model),
            "eliminated": [] if is_single else sorted(self.seats - set(model.alive)),
        }
