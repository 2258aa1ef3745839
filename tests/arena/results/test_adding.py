from pathlib import Path

import pytest

from tests.arena.helpers import SHORT_WHOT, WEAK, stored_games, untimed

FILE = Path("r.jsonl")
RUN = f"tournament whot {SHORT_WHOT} --players 3 --games 3 --workers 1 --json --results r.jsonl"


def in_order(path):
    return untimed(sorted(stored_games(path), key=lambda game: game["game"]))


@pytest.mark.parametrize("field", [f"random heuristic {WEAK}", f"heuristic {WEAK} random"])
def test_only_a_newcomers_games_are_played_and_the_result_is_a_fresh_runs(cardbots, played, field):
    seed = cardbots(f"{RUN} random heuristic").json()["seed"]
    played.clear()
    grown = cardbots(f"{RUN} {field}").json()
    assert [WEAK in names for names in played] == [True] * 6
    assert list(Path().iterdir()) == [FILE]
    assert cardbots("report r.jsonl --json").json() == grown
    fresh = cardbots(f"{RUN} {field} --seed {seed} --results fresh").json()
    assert untimed(grown) == untimed(fresh)
    assert in_order(FILE) == in_order(Path("fresh"))


def test_an_interrupted_addition_leaves_the_tournament_whole_and_resumes(cardbots, refusal, played):
    cardbots(f"{RUN} random heuristic")
    before, played.limit = FILE.read_bytes(), 5
    assert cardbots(f"{RUN} random heuristic {WEAK}").status == 130
    assert FILE.read_bytes() == before
    assert "unfinished attempt to add other agents" in refusal(f"{RUN} random heuristic b=random")
    played.limit = None
    assert cardbots(f"{RUN} random heuristic {WEAK}").json()["games"] == 3
    assert [game["game"] for game in in_order(FILE)] == list(range(1, 10))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("a=random heuristic BOTS:cheats", "there is no result"),
        ("a=heuristic heuristic random", 'agents[0].source is "random" there'),
        ("a=random heuristic random --rule whots=2", "rules.whots is the default there"),
        (f"a=random random {WEAK}", "it has 2 agents, not 3"),
    ],
)
def test_a_broken_newcomer_or_another_change_leaves_the_file_alone(
    cardbots, refusal, words, message
):
    cardbots(f"{RUN} a=random heuristic")
    before = FILE.read_bytes()
    assert message in refusal(f"{RUN} {words}")
    assert FILE.read_bytes() == before
