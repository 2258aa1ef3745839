"""Positions with a known answer, written as a frontend would send them."""


def bids(*by_seat):
    return [{"seat": seat, "bid": bid} for seat, bid in enumerate(by_seat)]


def plays(*by_seat):
    return [{"seat": seat, "card": card} for seat, card in enumerate(by_seat)]


def whist(seat, hand, **more):
    usual = {"cardsPerPlayer": len(hand), "starter": 0, "trumpCard": "9S"}
    return {"whist": usual | {"seat": seat, "hand": hand} | more}


def whot(hand, top, rival=4, **more):
    return {
        "whot": {"seat": 0, "hand": hand, "handSizes": [len(hand), rival], "topCard": top} | more
    }


def nigerian(hand, top, **more):
    return whot(hand, top, rules={"preset": "nigerian"}, **more)


def cards(*names):
    return [{"card": name} for name in names]


DRAW = {"draw": True}
SECRET_BID = whist(
    3, ["AS", "KS"], rules={"preset": "oh-hell", "bidding": "secret"}, trumpCard="4S"
)
DOUBLING_BY_SUIT = whot(
    ["circle-7", "circle-12"],
    "circle-4",
    rival=3,
    rules={"match": "single", "doubleDecking": True, "doubleDeckingBy": "suit"},
    doubling=True,
)

# A searching agent must choose one of these moves, whatever its seed.
BEST = {
    "the hook leaves only 2 to a hand with the trump ace": (
        whist(3, ["AS", "8D"], bids=bids(1, 0, 0)),
        [{"bid": 2}],
    ),
    "the three highest trumps are three tricks": (
        whist(1, ["AC", "KC", "QC"], starter=1, trumpCard="7C"),
        [{"bid": 3}],
    ),
    "a bid of every trick leads a master": (
        whist(0, ["KH", "QH", "7H"], trumpCard="AH", bids=bids(3, 0, 1, 0)),
        cards("KH", "QH"),
    ),
    "a bid of none throws its king under the ace": (
        whist(3, ["KD", "7D"], bids=bids(1, 0, 0, 0), plays=plays("AD", "8D", "9D")),
        cards("KD"),
    ),
    "spelling and the order of bids change nothing": (
        whist(
            3,
            [" kd", "D7"],
            trumpCard="9♠",
            bids=bids(1, 0, 0, 0)[::-1],
            plays=plays("A♦", "8d", "d9"),
        ),
        cards("KD"),
    ),
    "a Whot kept for last wins by force": (
        whot(["whot", "circle-7"], "circle-3", rules={"match": "single"}),
        cards("circle-7"),
    ),
    "cards that keep the turn run the hand out": (
        nigerian(["circle-7", "circle-1", "circle-14"], "circle-3", rival=1),
        cards("circle-1", "circle-14"),
    ),
    "the leader sees only plain sevens on the foreheads, so its own card wins": (
        whist(
            0,
            [],
            rules={"oneCardRounds": "forehead"},
            cardsPerPlayer=1,
            visibleCards=plays(None, "7H", "7D", "7C")[1:],
        ),
        [{"bid": 1}],
    ),
    "an ace on lead is certain in a size that has no trump": (
        whist(
            0,
            ["AD"],
            rules={"preset": "romanian", "deck": "full", "noTrumpSizes": [1, 8]},
            trumpCard=None,
        ),
        [{"bid": 1}],
    ),
    "the dealer's only card is the ace that set the trump": (
        whist(
            3,
            ["AS"],
            rules={"preset": "oh-hell", "trumpFrom": "dealer", "hook": False},
            trumpCard="AS",
            bids=bids(0, 0, 0),
        ),
        [{"bid": 1}],
    ),
    "a secret bid counts on the two highest trumps": (SECRET_BID, [{"bid": 2}]),
    "a score table that rewards a miss is played for": (
        whist(
            1, ["7H"], rules={"scoreTable": [{"bid": 1, "tricks": 0, "points": 500}]}, bids=bids(1)
        ),
        [{"bid": 1}],
    ),
    "three of a number go out in one turn": (
        whot(
            ["cross-7", "star-7", "square-7"],
            "cross-3",
            rival=1,
            rules={"doubleDecking": True, "match": "single"},
        ),
        cards("cross-7"),
    ),
    "two of a suit go out in a turn that goes on": (
        DOUBLING_BY_SUIT,
        cards("circle-7", "circle-12"),
    ),
}

# These are all the legal moves, so any agent must choose one of them.
LEGAL = {
    "no hook bars a secret bid": (SECRET_BID, [{"bid": 0}, {"bid": 1}, {"bid": 2}]),
    "after a circle, the turn may go on with more circles": (
        DOUBLING_BY_SUIT,
        [*cards("circle-7", "circle-12"), {"pass": True}],
    ),
    "any card may follow a Whot that was turned up": (
        whot(
            ["circle-7", "star-3", "cross-10"],
            "whot",
            rival=3,
            rules={"preset": "nigerian", "opening": "turn-up-any"},
        ),
        [*cards("circle-7", "cross-10", "star-3"), DRAW],
    ),
    "a void must trump, even under a higher trump": (
        whist(2, ["7S", "AD"], bids=bids(1, 1, 1, 0), plays=plays("KH", "AS")),
        cards("7S"),
    ),
    "the suit led comes before trumps": (
        whist(1, ["AS", "7H"], bids=bids(1, 1, 1, 0), plays=plays("KH")),
        cards("7H"),
    ),
    "the hook holds with one card": (whist(3, ["AS"], bids=bids(0, 0, 0)), [{"bid": 0}]),
    "a call outlasts draws": (
        whot(
            ["circle-7", "star-4", "circle-3"],
            "whot",
            rival=5,
            calledSuit="star",
            history=[
                {"seat": 1, "card": "whot", "call": "star"},
                {"seat": 0} | DRAW,
                {"seat": 1} | DRAW,
            ],
        ),
        [*cards("star-4"), DRAW],
    ),
    "a star matches by its face, not its score": (
        whot(["circle-8", "triangle-4"], "star-4"),
        [*cards("triangle-4"), DRAW],
    ),
    "only the same number answers a debt": (
        nigerian(
            ["whot", "circle-7", "star-2"], "circle-2", seat=1, handSizes=[4, 3], pendingPick=4
        ),
        [*cards("star-2"), DRAW],
    ),
    "a paid debt binds nobody": (
        nigerian(["circle-7", "star-3"], "circle-2", pendingPick=0),
        [*cards("circle-7"), DRAW],
    ),
    "only a 14 answers a general market": (
        whot(
            ["circle-7", "square-14", "star-3"],
            "circle-14",
            rules={
                "preset": "nigerian",
                "generalMarketTurn": "next",
                "generalMarketDefence": "cancel",
            },
            seat=1,
            handSizes=[4, 3],
            pendingPick=1,
        ),
        [*cards("square-14"), DRAW],
    ),
    "after a draw, no card but the one drawn may be played": (
        whot(
            ["circle-3", "star-4", "circle-11"],
            "circle-7",
            rules={"afterDraw": "may-play"},
            justDrew="circle-11",
        ),
        [*cards("circle-11"), {"pass": True}],
    ),
}

# The field that the error must name.
REFUSED = {
    "a card below the short deck": (whist(0, ["AS", "6H"]), "whist.hand[1]"),
    "a card both held and turned up": (whist(0, ["9S"]), "whist.hand[0]"),
    "a seat out of turn": (whist(2, ["AS"], bids=bids(1)), "whist.seat"),
    "a hand of the wrong size": (whist(0, ["AS"], cardsPerPlayer=2), "whist.hand"),
    "a bid that the hook bars": (whist(0, ["AS"], bids=bids(1, 0, 0, 0)), "whist.bids[3].bid"),
    "a card that the Whot pack lacks": (whot(["cross-4", "star-1"], "star-3"), "whot.hand[0]"),
    "a Whot on top with no call": (whot(["circle-7"], "whot"), "whot.calledSuit"),
    "a pick card that may or may not be paid": (
        nigerian(["circle-7", "star-3"], "circle-2", seat=1, handSizes=[4, 2]),
        "whot.pendingPick",
    ),
    "a hold on that may or may not be ours": (
        whot(["star-3"], "circle-1", rules={"preset": "nigerian", "playAgain": "any"}),
        "whot.goingAgain",
    ),
    "more cards than the pack holds": (whot(["star-3"], "star-4", rival=53), "whot.handSizes"),
    "an unknown preset": (whot(["star-3"], "star-4", rules={"preset": "x"}), "whot.rules.preset"),
    "no Whist seat": (whist(None, ["AS"]), "whist.seat"),
    "no starter": (whist(0, ["AS"], starter=None), "whist.starter"),
    "no bidder": (whist(1, ["AS"], bids=[{"bid": 1}]), "whist.bids[0].seat"),
    "no bid": (whist(1, ["AS"], bids=[{"seat": 0}]), "whist.bids[0].bid"),
    "no player": (
        whist(1, ["AS"], bids=bids(1, 1, 1, 1), plays=cards("7H")),
        "whist.plays[0].seat",
    ),
    "no Whot seat": (whot(["star-3"], "star-4", seat=None), "whot.seat"),
    "no seat in a history": (
        whot(["star-3"], "star-4", history=cards("star-4")),
        "whot.history[0].seat",
    ),
    "no move in a history": (whot(["star-3"], "star-4", history=[{"seat": 1}]), "whot.history[0]"),
    "a penalty that is also a move": (
        whot(["star-3"], "star-4", history=[{"seat": 1, "penalty": 2} | DRAW]),
        "whot.history[0]",
    ),
    "no allowed move is legal": (
        whot(["star-3", "cross-1"], "star-4") | {"allowedMoves": cards("cross-1")},
        "allowedMoves",
    ),
    "an empty allowed move": (
        whot(["star-3"], "star-4") | {"allowedMoves": [{}]},
        "allowedMoves[0]",
    ),
    "no iterations": (whist(0, ["AS"]) | {"limit": {"iterations": 0}}, "limit.iterations"),
    "no time": (whist(0, ["AS"]) | {"limit": {"timeMs": 0}}, "limit.timeMs"),
    "a time that is no number": (whist(0, ["AS"]) | {"limit": {"timeMs": "NaN"}}, "limit.timeMs"),
}

# In a hint by `hard`, this must hold of this move's candidate.
HINTS = {
    "a card whose result is the same in every deal is worth just that": (
        whist(
            3, ["AS", "8S"], trumpCard="7S", bids=bids(0, 1, 0, 2), plays=plays("QS", "9S", "10S")
        ),
        {"card": "8S"},
        lambda told: (told["value"], told["valueMargin"]) == (-20, 0),
    ),
    "a bid that must lose points shows a loss, whatever it does for the match": (
        whist(3, ["AS"], starter=3, trumpCard="7S", round=24, scores=[700, 690, 600, 680]),
        {"bid": 0},
        lambda told: told["value"] < 0 and told["matchChance"] == 0,
    ),
    "the king is not the best club left while the player holds the ace": (
        whist(0, ["AC", "KC", "9D", "7H"], trumpCard="7S", bids=bids(2, 1, 1, 1)),
        {"card": "KC"},
        lambda told: told["reasonCode"] == "lead-top-needed",
    ),
    "a draw that ends the deal keeps nothing for later": (
        whot(
            ["circle-13", "square-11"],
            "circle-4",
            rules={"preset": "nigerian", "emptyMarket": "fewest-cards"},
            marketSize=1,
        ),
        DRAW,
        lambda told: (
            (told["value"], told["reasonCode"]) == (1, "draw-wins")
            and "reasonParameters" not in told
        ),
    ),
}
