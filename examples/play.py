"""Plays a whole match of Whist and one of Whot, with the running service in every seat.

Usage: python examples/play.py [HOST:PORT]
"""

import sys

from cardbots.client import Client
from cardbots.rules import WhistGame, WhotGame

with Client(*sys.argv[1:2]) as client:
    for game in WhistGame(), WhotGame(players=3):
        while not game.is_over:
            game.play(client.get_move(game.view()).move)
        print(f"{game.name}: {len(game.results)} deals, {game.outcome}")
