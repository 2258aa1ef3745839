"""Hosts ten tables of Nigerian Whot with asyncio, and asks for all their moves in one call.

Usage: python examples/many_tables.py [HOST:PORT]
"""

import asyncio
import sys

from cardbots.client import AsyncClient
from cardbots.rules import CardbotsError, MoveRequest, WhotGame, WhotRules


async def main() -> None:
    tables = [WhotGame(WhotRules.preset("nigerian"), players=3) for _ in range(10)]
    async with AsyncClient(*sys.argv[1:2]) as client:
        while playing := [game for game in tables if not game.is_over]:
            results = await client.get_moves([MoveRequest(game.view()) for game in playing])
            for game, result in zip(playing, results, strict=True):
                if isinstance(result, CardbotsError):
                    raise result  # Each item fails alone, so a real host could go on with the rest.
                game.play(result.move)
    for number, game in enumerate(tables, 1):
        print(f"table {number}: seat {game.outcome.winners[0]} wins")


asyncio.run(main())
