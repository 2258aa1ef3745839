"""Games with chosen cards, set up through their records. Cards and moves are given as text."""

from cardbots.rules import WhistRules, WhotRules, load_game
from tests.model import whot

HEADER = {"format": "cardbots-game", "version": 1, "seed": "tables"}


def whist_game(*hands, trump=None, **options):
    """A match that opens with these hands. Seat 0 starts."""
    hands = [hand.split() for hand in hands]
    options = {"players": len(hands), "roundSizes": [len(hands[0])]} | options
    deal = {"hands": hands, "trumpCard": trump, "moves": []}
    rules = WhistRules.from_options(options).options()
    return load_game(HEADER | {"game": "whist", "rules": rules, "starter": 0, "deals": [deal]})


def whot_game(*hands, top=None, market="", size=3, **options):
    """A match in which seat 0 moves first: on `top`, or by leading if there is none.

    Hands are filled up to `size`, and the market after its first cards, with the rest of the pack.
    """
    options = {"handSize": size, "opening": "turn-up" if top else "lead"} | options
    hands, market = [hand.split() for hand in hands], market.split()
    rest = whot.pack(whot.PRESETS[options.get("preset", "standard")] | options)
    for card in [*(card for hand in hands for card in hand), *market, *([top] if top else [])]:
        rest.remove(card)
    for hand in hands:
        hand += [rest.pop(0) for _ in range(size - len(hand))]
    deal = {"hands": hands, "topCard": top, "market": market + rest, "reshuffles": [], "moves": []}
    seating = {"players": len(hands), "dealer": len(hands) - 1}
    rules = WhotRules.from_options(options).options()
    return load_game(HEADER | seating | {"game": "whot", "rules": rules, "deals": [deal]})


def play(game, moves):
    for move in moves.split(","):
        game.play(move)
    return game


def legal(game_or_view):
    return {str(move) for move in game_or_view.legal_moves()}
