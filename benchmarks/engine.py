"""The Python engine, beside OpenSpiel's Oh Hell through its Python bindings.

Both play a seven-card round with 32 cards and four players. They take turns, and each figure is the
median CPU time. Copies and samples are taken at every fourth move of a round. Random play is timed
from the shuffle to the score. OpenSpiel deals a card a step, so it is counted both ways: by the
players' moves, and with those chance steps, which our games do not have.
"""

import random
import statistics
import time
from collections.abc import Callable
from dataclasses import replace

import pyspiel

from benchmarks.search import OH_HELL
from cardbots.rules import Game, WhistGame, WhistRules, WhotGame

ONE_ROUND = WhistRules(round_sizes=(7,))
MOVES_IN_A_ROUND = 32
CALLS = 200
STEPS = 2000

NEW_GAMES: dict[str, Callable[[int], Game]] = {
    "Whist": lambda seed: WhistGame(ONE_ROUND, seed=seed),
    "Whot": lambda seed: WhotGame(seed=seed),
}


def microseconds(work: Callable[[int], object]) -> float:
    started = time.process_time()
    for call in range(CALLS):
        work(call)
    return 1e6 * (time.process_time() - started) / CALLS


def our_times(new_game: Callable[[int], Game], moves: int, rng: random.Random) -> list[float]:
    game = new_game(rng.getrandbits(32))
    for _ in range(moves):
        game.play(rng.choice(game.legal_moves()))
    view = game.view()
    unchecked = [replace(view) for _ in range(CALLS)]
    step = our_step(new_game, rng)
    return [
        microseconds(lambda _: game.copy()),
        microseconds(lambda seed: view.sample(seed=seed)),
        microseconds(lambda seed: unchecked[seed].sample(seed=seed)),
        step,
        step,
    ]


def our_step(new_game: Callable[[int], Game], rng: random.Random) -> float:
    steps, started = 0, time.process_time()
    while steps < STEPS:
        game = new_game(rng.getrandbits(32))
        while not game.is_over:
            game.play(rng.choice(game.legal_moves()))
            steps += 1
    return 1e6 * (time.process_time() - started) / steps


def open_spiel_times(game: pyspiel.Game, moves: int, rng: random.Random) -> list[float]:
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    for _ in range(moves):
        state.apply_action(rng.choice(state.legal_actions()))
    player, sampler = state.current_player(), pyspiel.UniformProbabilitySampler(0.0, 1.0)
    sample = microseconds(lambda _: state.resample_from_infostate(player, sampler))
    return [microseconds(lambda _: state.clone()), sample, sample, *open_spiel_steps(game, rng)]


def open_spiel_steps(game: pyspiel.Game, rng: random.Random) -> tuple[float, float]:
    rounds, steps, started = 0, 0, time.process_time()
    while steps < STEPS:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            steps += 1
        rounds += 1
    taken = 1e6 * (time.process_time() - started)
    return taken / (rounds * MOVES_IN_A_ROUND), taken / steps


def run(quick: bool) -> None:
    rng, oh_hell = random.Random(1), pyspiel.load_game(OH_HELL)
    trials = [
        [
            open_spiel_times(oh_hell, moves, rng),
            *(our_times(new_game, moves, rng) for new_game in NEW_GAMES.values()),
        ]
        for moves in ([8] if quick else 25 * [*range(0, MOVES_IN_A_ROUND, 4)])
    ]
    columns = [
        map(statistics.median, zip(*engine, strict=True)) for engine in zip(*trials, strict=True)
    ]
    names = ["A copy", "A sample", "A view's first sample, which checks it"]
    names += ["A random move", "A random step, chance steps included"]
    print(f"| Microseconds | OpenSpiel | {' | '.join(NEW_GAMES)} |\n|---|---|---|---|")
    for name, theirs, *ours in zip(names, *columns, strict=True):
        cells = " | ".join(f"{taken:.2f} ({taken / theirs:.2f} times)" for taken in ours)
        print(f"| {name} | {theirs:.2f} | {cells} |")
