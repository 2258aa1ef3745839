import statistics
from pathlib import Path

import pytest

from cardbots.agents import Roster
from cardbots.arena.entrants.entrant import read_entrant
from cardbots.arena.run.plan import Plan
from cardbots.arena.run.play import play_game
from cardbots.rules import WhistView, load_game
from cardbots.rules.table import TableSetup
from tests.arena.helpers import SHORT_WHIST, SHORT_WHOT, STRONG, WEAK, stored_games, untimed


def replayed(path):
    """For each stored game, its finished matches in the order of AGENT's seat."""
    return [[load_game(r["record"]) for r in game["rotations"]] for game in stored_games(path)]


def test_whist_figures_follow_from_the_games_played(cardbots):
    line = f"match whist {STRONG} random --games 6 {SHORT_WHIST} --players 3 --seed 1 --workers 1"
    report = cardbots(f"{line} --results r.jsonl --json").json()
    games = replayed(Path("r.jsonl"))
    seated = [(seat, match) for game in games for seat, match in enumerate(game)]
    assert (report["games"], report["rotations"], len(seated)) == (6, 3, 18)

    ahead = [m.scores[s] - (sum(m.scores) - m.scores[s]) / 2 for s, m in seated]
    wins = [(s in m.outcome.winners) / len(m.outcome.winners) for s, m in seated]
    exact = [r.bids[s] == r.tricks_won[s] for s, m in seated for r in m.results]
    assert report["mean"] == pytest.approx(statistics.mean(ahead))
    assert report["wins"]["mean"] == pytest.approx(100 * statistics.mean(wins))
    agent = report["agents"][0]
    assert agent["exactBidRate"] == pytest.approx(100 * statistics.mean(exact))
    assert agent["moves"] + agent["forcedMoves"] == 18 * (2 + 7)
    assert agent["msPerMove"] > 0

    # Six observations, not eighteen: Student's t for five degrees of freedom is 2.5706.
    by_game = [statistics.mean(ahead[first : first + 3]) for first in range(0, 18, 3)]
    margin = 2.5706 * ((statistics.variance(by_game) + 35**2 / 5) / 6) ** 0.5
    assert report["ci95"] == pytest.approx(
        [report["mean"] + m for m in (-margin, margin)], abs=0.01
    )


def test_whot_figures_follow_from_the_games_played(cardbots):
    rules = "--rule matchLimit=40 --rule maxTurns=30 --rule handSize=3 --players 3"
    line = f"match whot {WEAK} random --games 5 {rules} --seed 1 --workers 1"
    report = cardbots(f"{line} --results r.jsonl --json").json()
    seated = [(seat, m) for game in replayed(Path("r.jsonl")) for seat, m in enumerate(game)]
    wins = [(s in m.outcome.winners) / len(m.outcome.winners) for s, m in seated]
    assert report["mean"] == pytest.approx(100 * statistics.mean(wins))

    deals = [deal for _, match in seated for deal in match.results]
    stalled = sum(deal.ending == "max-turns" for deal in deals)
    assert 0 < stalled < len(deals)
    assert report["pace"]["medianTurns"] == statistics.median(len(d.history) for d in deals)
    assert report["pace"]["maxTurnsRate"] == pytest.approx(100 * stalled / len(deals))

    dealt_in = [
        result.points[seat]
        for seat, match in seated
        for result, dealt in zip(match.results, match.record()["deals"], strict=True)
        if dealt["hands"][seat]
    ]
    assert len(dealt_in) < len(deals)
    assert report["agents"][0]["penaltyPointsPerDeal"] == pytest.approx(statistics.mean(dealt_in))


@pytest.mark.parametrize("game", [f"whist {SHORT_WHIST}", f"whot {SHORT_WHOT} --players 3"])
def test_rotations_share_their_cards_and_games_do_not(cardbots, game):
    cardbots(f"match {game} {WEAK} random --games 3 --workers 1 --results r.jsonl")
    games = stored_games(Path("r.jsonl"))
    hands = [{str(r["record"]["deals"][0]["hands"]) for r in g["rotations"]} for g in games]
    assert [len(dealt) for dealt in hands] == [1, 1, 1]
    assert len(set.union(*hands)) == 3
    for stored in games:
        seats = [[s["agent"] for s in r["seats"]].index(0) for r in stored["rotations"]]
        assert seats == list(range(len(seats)))


@pytest.mark.parametrize(
    ("game", "even"), [(f"whist {SHORT_WHIST}", 0), (f"whot {SHORT_WHOT} --players 4", 25)]
)
def test_an_agent_is_exactly_even_with_itself(cardbots, game, even):
    report = cardbots(f"match {game} {WEAK} {WEAK} --games 4 --workers 1 --json").json()
    assert report["mean"] == pytest.approx(even)
    assert report["ci95"][0] < even < report["ci95"][1]


def test_a_seed_gives_one_result_on_any_number_of_workers(cardbots):
    line = f"match whot {WEAK} random --games 40 {SHORT_WHOT} --json"
    fresh = cardbots(f"{line} --workers 1").json()
    again = cardbots(f"{line} --workers 2 --seed {fresh['seed']}").json()
    assert untimed(again) == untimed(fresh)
    assert cardbots(f"{line} --workers 1").json()["seed"] != fresh["seed"]


class Spy:
    def __init__(self):
        self.views, self.seeds = [], []

    def choose(self, view, seed):
        self.views.append(view)
        self.seeds.append(seed)
        return Roster()["random"].decide(view, seed=seed).move


def spied(table, *, snapshots):
    spy, entrant = Spy(), read_entrant("random", table.game, Roster())
    plan = Plan("match", table, (entrant, entrant), 1, snapshots)
    return spy, play_game(plan, 1, [spy, spy], recorded=False)


@pytest.mark.parametrize(
    "table",
    [
        TableSetup.of("whist", {"roundSizes": [3, 8]}),
        TableSetup.of("whot", {"preset": "nigerian", "playAgain": "any"}, 3),
    ],
    ids=str,
)
def test_snapshots_hold_the_least_that_settles_the_position(table):
    (full, _), (bare, _) = spied(table, snapshots=False), spied(table, snapshots=True)
    assert [v.legal_moves() for v in bare.views] == [v.legal_moves() for v in full.views]
    for view in bare.views:
        assert not view.scores
        if isinstance(view, WhistView):
            assert len(view.plays) < 4
        else:
            assert (view.history, view.discards, view.market_size, view.turn) == (
                (),
                (),
                None,
                None,
            )
            assert (view.pending_pick is not None) == view.top_card.endswith(("-2", "-5"))


def test_no_two_moves_of_a_match_share_a_seed():
    spy, result = spied(TableSetup.of("whist"), snapshots=False)
    assert len(set(spy.seeds)) == sum(seat.moves for seat in result.rotations[0].seats)


def test_time_caps_are_off_unless_asked_for(cardbots):
    Path("a.toml").write_text('[agents.quick]\nextends = "ismcts"\niterations = 5\ntime_ms = 7')

    def cap(words):
        line = f"match whist {words} random --config a.toml --games 1 {SHORT_WHIST} --workers 1"
        return cardbots(f"{line} --json").json()["agents"][0]["settings"]["time_ms"]

    assert (cap("quick"), cap("quick --time-caps"), cap("quick,timeMs=3")) == (0, 7, 3)
    assert cap("beginner,strength=5") == 0  # The dial sets a cap of its own.


@pytest.mark.parametrize(
    ("agents", "games", "status", "words"),
    [
        (f"{STRONG} random", 500, 0, "is stronger than random"),
        (f"random {STRONG}", 500, 1, "random is not stronger"),
        (f"{STRONG} random", 3, 3, "undecided"),
    ],
)
def test_the_sequential_test_stops_and_sets_the_exit_status(cardbots, agents, games, status, words):
    line = f"match whist {agents} {SHORT_WHIST} --games {games} --seed 1 --workers 1"
    ran = cardbots(f"{line} --sprt --margin 15 --results r.jsonl")
    assert (ran.status, words in ran.out) == (status, True)
    assert "500 games" not in ran.out


def test_an_ordinary_run_exits_0_whoever_wins(cardbots):
    ran = cardbots(f"match WHIST Random {STRONG} {SHORT_WHIST} --games 20 --seed 1 --workers 1")
    assert ran.status == 0
    assert f"random is weaker than {STRONG}." in ran.out


def test_a_terminal_gets_a_progress_bar_with_the_running_estimate(cardbots, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    ran = cardbots(f"match whot random random {SHORT_WHOT} --games 1 --workers 1 --json")
    assert "50.0% (" in ran.err
    assert ran.json()["games"] == 1


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bridge random random", "must be whist or whot"),
        ("whist nobody random", "the agents are random"),
        ("whist ismcts,iterations=0 random", "ismcts.iterations: must be a whole number from 1"),
        ("whist ismcts,depth=3 random", 'unknown key "depth"'),
        ("whist ismcts,iterations random", "must be KEY=VALUE"),
        ("whist random random --rules dutch", "standard, romanian, oh-hell"),
        ("whist random random --rule hook", "--rule: must be KEY=VALUE"),
        ("whist random random --rule hook=no --rule hook=yes", "given twice"),
        ("whist random random --players 1", "from 2 to 8"),
        ("whist random random --players 3 --rule players=5", "players"),
        ("whot random random --players 9", "from 2 to 8"),
        ("whot random random --players 8 --rule handSize=8", "leave no market"),
        ("whot random random --games 0", "--games"),
        ("whot random random --margin 3", "add --sprt"),
        ("whot random random --sprt --margin nan", "--margin"),
        ("whot random random --sprt --margin 50", "--margin"),
        ("whot random random --sprt --alpha 0.7", "--alpha"),
        ("whot random random --move-timeout 0", "--move-timeout"),
        ("whot random random --workers 2 --scheduler 127.0.0.1:1", "not both"),
        ("whot random random --config none.toml", "none.toml: cannot be read"),
        ("whot random random --html no/such/folder.html", "--html"),
        ("whot random random --results r --html r", "would overwrite"),
        ("whot random random --results .", "not a regular file"),
    ],
)
def test_bad_input_is_refused_by_name(refusal, line, words):
    assert words in refusal(f"match {line}")
    assert not list(Path().iterdir())
