"""The commands that read a results file."""

import itertools
import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from cardbots.cli import options
from cardbots.cli.outputs import check_html_path

_MARK = "  <<<"


def report(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Written by --results. Several count as one run."),
    ],
    anchor: options.Anchor = None,
    html: options.HtmlPath = None,
    as_json: options.AsJson = False,
) -> None:
    """Report on the games in results files, even while their runs go on."""
    from cardbots.arena.errors import ArenaError
    from cardbots.arena.results.stored_games import StoredGames
    from cardbots.arena.stats.scoreboard import Scoreboard
    from cardbots.cli import arena_display as display

    check_html_path(html)
    stored = StoredGames(files)
    board = Scoreboard(stored.header, anchor=anchor)
    for result in itertools.chain.from_iterable(stored.sets()):
        board.add(result)
    board.missing = stored.missing
    if as_json or not board.score.games:
        display.note_missing(stored)
    if not board.score.games:
        raise ArenaError(f"{', '.join(map(str, files))}: has too few games for a report")
    display.report(board, html, as_json=as_json)


def replay(
    file: options.ResultsPath,
    game: Annotated[
        int | None,
        typer.Argument(metavar="[GAME]", min=1, help="Its number. Without one, list the games."),
    ] = None,
    rotation: Annotated[
        int, typer.Option(metavar="N", min=1, help="Which seating of the game.")
    ] = 1,
    deal: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only this round or deal.")
    ] = None,
    move: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Mark this move, and show only its deal.")
    ] = None,
    step: Annotated[bool, typer.Option("--step", help="Wait for Enter after each move.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the game record.")] = False,
) -> None:
    """Replay a game from a results file, move by move."""
    from cardbots.arena.errors import ArenaError
    from cardbots.arena.results.file import ResultsFile, find_rotation
    from cardbots.arena.results.schedule import schedule_of, table_of
    from cardbots.arena.results.transcript import contents, transcript

    if game is None:
        if as_json:
            raise ArenaError("--json prints one game's record; give its number")
        with closing(ResultsFile(file)) as results:
            for stored in results.stored():
                print(*contents(results.header, stored), sep="\n")
        return
    header, played = find_rotation(file, game, rotation)
    entries = list(transcript(header, played))  # A damaged record fails before anything is printed.
    if deal is not None and all(entry.deal != deal for entry in entries):
        raise ArenaError(f"--deal: must be from 1 to {max(seat.deals for seat in played.seats)}")
    if move is not None:
        deals = {entry.move: entry.deal for entry in entries if entry.move}
        if move not in deals:
            raise ArenaError(f"--move: must be from 1 to {len(deals)}")
        if deal not in (None, deals[move]):
            raise ArenaError(f"--move: {move} is in deal {deals[move]}, not {deal}")
        deal = deals[move]
    if as_json:
        print(json.dumps(played.record))
        return
    rotations = len(schedule_of(header).lineups(game))
    print(f"Game {game}, rotation {rotation} of {rotations}: {table_of(header)}")
    for entry in entries:
        if deal not in (None, entry.deal):
            continue
        text = entry.text + _MARK * (move is not None and entry.move == move)
        if step and entry.move:
            print(text, end="", flush=True)
            if not sys.stdin.readline() or not sys.stdin.isatty():
                print()  # A terminal has echoed the Enter.
        else:
            print(text)
