"""Game records, and where the cards come from."""

import collections
import copy
import json
import pickle
import random
import secrets

import pytest

from cardbots.rules import InputError, RecordError, WhistGame, WhotGame, load_game, replay
from tests.released import FIRST
from tests.rules import generators


def sample(name):
    return json.loads((FIRST / f"{name}-record.json").read_text(encoding="utf-8"))


def state(game):
    return [game.view(seat) for seat in range(game.players)], game.results, game.is_over


@pytest.mark.parametrize("name", generators.GAMES)
def test_a_record_replays_from_its_cards_whatever_its_seed(name):
    rng = random.Random(1)
    for _ in range(40):
        _, game = generators.table(name, rng)
        seen = []
        for move in generators.random_moves(game, rng):
            seen.append((game.view(), move))
            game.play(move)
        record = json.loads(json.dumps(game.record())) | {"seed": rng.choice([None, "another"])}
        assert [(now.view(), move) for now, move in replay(record)] == [*seen, (game.view(), None)]
        assert load_game(record).outcome == game.outcome


@pytest.mark.parametrize("name", generators.GAMES)
def test_a_game_goes_on_alike_if_saved_and_loaded_along_the_way(name):
    rng = random.Random(2)
    for _ in range(20):
        _, game = generators.table(name, rng)
        loaded = load_game(game.record())
        for move in generators.random_moves(game, rng):
            if rng.random() < 0.05:
                loaded = load_game(loaded.record())
            game.play(move)
            loaded.play(move)
        assert (loaded.record(), state(loaded)) == (game.record(), state(game))


@pytest.mark.parametrize("kind", [WhistGame, WhotGame])
def test_copies_and_records_share_nothing_with_the_game(kind):
    game = kind(seed=1)
    before = state(game), game.record()
    for twin in (copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (state(twin), repr(twin)) == (before[0], repr(game))
        twin.play(twin.legal_moves()[0])
    game.record()["deals"][0]["hands"][0].clear()
    assert (state(game), game.record()) == before


@pytest.mark.parametrize(
    ("name", "scores"), [("whist", (6, 4, 10)), ("whot", (127, 66, 67, 181, 163, 30))]
)
def test_a_version_1_record_loads(name, scores):
    game = load_game(sample(name))
    assert game.outcome.scores == scores
    assert game.record()["deals"] == sample(name)["deals"]


def changed(data, path, change):
    """A copy of `data`, with `change` applied to what lies at the path."""
    if not path:
        return change(data)
    data = copy.copy(data)
    data[path[0]] = changed(data[path[0]], path[1:], change)
    return data


@pytest.mark.parametrize(
    ("name", "path", "change", "message"),
    [
        ("whist", [], lambda _: [], 'format: must be "cardbots-game"'),
        ("whist", ["version"], lambda _: 2, "version: is 2, .* upgrade cardbots"),
        ("whist", ["version"], lambda _: True, "version: must be a whole number"),
        ("whist", ["game"], lambda _: "snap", 'game: must be "whist" or "whot"'),
        ("whist", ["rules"], lambda _: {"hok": 1}, 'rules: "hok" is not an option'),
        ("whist", ["starter"], lambda _: 9, "starter: must be a whole number from 0 to 2"),
        ("whist", ["seed"], lambda _: 1.5, "seed: must be a number, or text"),
        ("whist", ["deals"], lambda _: [], "deals: is empty"),
        ("whist", ["deals"], lambda d: [*d, d[0]], r"deals\[2\]: the moves before it do not lead"),
        ("whist", ["deals", 0, "hands"], lambda h: [h[0]] * 3, r".*hands\[1\]\[0\]: .* not among"),
        ("whist", ["deals", 0, "hands", 0], lambda h: h[1:], r".*hands\[0\]: must list 2 cards"),
        ("whist", ["deals", 0, "trumpCard"], lambda _: None, ".*trumpCard: is required"),
        ("whist", ["deals", 0, "moves", 0], lambda _: "bid 3", r".*moves\[0\]: a bid runs from"),
        ("whist", ["deals", 0, "moves"], lambda m: m[:-1], r"deals\[1\]: the moves before it"),
        ("whist", ["deals", 0, "moves"], lambda m: [*m, "bid 0"], ".* after the end of its deal"),
        ("whot", ["players"], lambda _: 9, "players: must be a whole number from 2 to 8"),
        ("whot", ["deals", 0, "market"], lambda m: m[1:], ".*market: must list"),
        ("whot", ["deals", 0, "reshuffles"], lambda _: [], ".*reshuffles: lists fewer"),
        ("whot", ["deals", 0, "reshuffles"], lambda r: [*r, r[0]], ".*reshuffles: lists more"),
        ("whot", ["deals", 0, "reshuffles", 0], lambda r: r[1:], r".*reshuffles\[0\]: must list"),
    ],
)
def test_a_damaged_record_is_refused_with_the_field_and_cause(name, path, change, message):
    with pytest.raises(RecordError, match=f"^record.{message}"):
        load_game(changed(sample(name), path, change))


def paths(data, path=()):
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from paths(data[key], (*path, key))


@pytest.mark.parametrize("name", generators.GAMES)
def test_no_damage_to_a_record_raises_anything_else(name):
    record, refused = sample(name), 0
    values = [None, True, -1, 3, 10**5000, 1.5, "", "AS", "whot", "draw", [], [[]], {}, {"a": 1}]
    damages = [(path, value) for path in paths(record) for value in values]
    damages = random.Random(3).sample(damages, 700) + [d for d in damages if len(d[0]) <= 3]
    for path, value in damages:
        try:
            load_game(changed(record, path, lambda _, value=value: value))
        except RecordError:
            refused += 1
    assert refused > 0.9 * len(damages)


def test_a_seed_deals_the_same_cards_in_every_release():
    assert WhistGame(seed=1).record()["deals"][0]["hands"] == [["10S"], ["10D"], ["KC"], ["9D"]]
    assert WhotGame(seed="1").view(0).hand == (
        "circle-8",
        "triangle-5",
        "triangle-12",
        "triangle-13",
        "cross-13",
        "square-13",
    )


@pytest.mark.parametrize("kind", [WhistGame, WhotGame])
def test_a_deal_does_not_depend_on_how_earlier_ones_were_played(kind):
    games = [generators.played_out(kind(seed=1), random.Random(style)) for style in (1, 2)]
    first, second = (game.record()["deals"] for game in games)
    assert first[0]["moves"] != second[0]["moves"] or first[1]["moves"] != second[1]["moves"]
    assert first[1]["hands"] == second[1]["hands"]


def test_an_unseeded_game_uses_256_bits_of_the_systems_entropy(monkeypatch):
    def first_deal(entropy):
        monkeypatch.setattr(secrets, "token_bytes", lambda size: entropy.to_bytes(size))
        return json.dumps(WhotGame().record()["deals"])

    assert len({first_deal(0), *(first_deal(1 << bit) for bit in range(256))}) == 257
    assert first_deal(0) == first_deal(0)


def test_every_card_is_as_likely_in_every_place():
    deals = [WhistGame(seed=seed).record()["deals"][0] for seed in range(1600)]
    for cards in ([deal["trumpCard"] for deal in deals], [deal["hands"][0][0] for deal in deals]):
        counts = collections.Counter(cards)
        assert len(counts) == 32
        chi_squared = sum((count - 50) ** 2 / 50 for count in counts.values())
        assert chi_squared < 61  # The 99.9th percentile, for 31 degrees of freedom.


@pytest.mark.parametrize("seed", [1.5, True, b"1", "x" * 257, 2**256])
def test_a_seed_is_a_number_or_short_text(seed):
    with pytest.raises(InputError, match=r"^seed: "):
        WhistGame(seed=seed)
