from pathlib import Path

import grpc
import pytest

from cardbots.arena.entrants.assignments import typed, written
from tests.arena.helpers import SHORT_WHIST, foreign_server, play_of
from tests.support.server import running_server

WHIST = f"match whist {SHORT_WHIST} --games 1 --seed 1 --workers 1 --json"
TOKEN = "an-0ld-secret"


def everything_written(ran):
    return ran.out + ran.err + "".join(path.read_text() for path in Path().glob("r.*"))


def test_a_class_and_a_function_get_their_parameters(cardbots, refusal):
    made = cardbots(f"{WHIST} 'BOTS:Picky, bid = 0,place=-1' BOTS:Picky --results r").json()
    assert [agent["settings"] for agent in made["agents"]] == [{"bid": 0, "place": -1}, {}]
    assert made["agents"][0]["name"].endswith(":Picky,bid=0,place=-1")
    assert made["agents"][0]["style"]["meanBid"] < 0.5 < made["agents"][1]["style"]["meanBid"]
    called = cardbots(f"{WHIST} BOTS:picky,bid=0,place=-1 BOTS:picky").json()
    assert play_of(called) == play_of(made)
    assert "with other settings" in refusal(f"{WHIST} BOTS:Picky,bid=1 BOTS:Picky --results r")


@pytest.mark.parametrize(
    ("text", "value"),
    [("3", 3), ("0.5", 0.5), ("True", True), ("Deep", "Deep"), ("'007'", "007"), ("", "")],
)
def test_a_value_is_typed_as_it_looks_and_written_so_as_to_read_the_same(text, value):
    assert repr(typed(text)) == repr(typed(written(value))) == repr(value)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("BOTS:Picky,depth=3", "has no parameter depth; its parameters: bid, place, token"),
        ("BOTS:picky,seed=3", "use --seed"),
        ("BOTS:Picky,bid=0,5", "write a decimal point"),
        ("BOTS:Picky,bid=1,bid=2", "given twice"),
        ("grpc://127.0.0.1:1/hard,depth=3", "the keys are strength, personality, iterations"),
        ("grpc://127.0.0.1:1/hard,strength=101", "from 0 to 100"),
        (f"grpc://{TOKEN}@127.0.0.1:1/hard", "token_file=FILE"),
        (f"grpc://127.0.0.1:1/hard?token={TOKEN}", "token_file=FILE"),
        (f"'grpc://127.0.0.1:1/hard token={TOKEN}'", "token_file=FILE"),
        (f"grpc://127.0.0.1:1/hard,token=a,{TOKEN}", "must come last"),
        (f"grpc://127.0.0.1:1/hard,token_file={TOKEN}", "cannot be read"),
        (f"'BOTS:Picky,token={TOKEN} 2'", "no spaces"),
        ("BOTS:Picky,token=", "must hold a token"),
        (f"BOTS:picky,token={TOKEN}", "has no parameter token"),
    ],
)
def test_a_wrong_parameter_is_named_and_a_token_is_not(refusal, source, words):
    said = refusal(f"{WHIST} {source} random")
    assert words in said
    assert TOKEN not in said


def test_a_token_that_an_agent_quotes_is_hidden(cardbots):
    def quote_it(context):
        context.abort(grpc.StatusCode.INTERNAL, str(context.invocation_metadata()))

    line = f"{WHIST} --max-forfeits 100 --results r.jsonl --html r.html"
    with foreign_server(quote_it) as url:
        ran = cardbots(f"{line} BOTS:Picky,Token={TOKEN} {url},token={TOKEN}")
    python, server = (agent["firstForfeit"] for agent in ran.json()["agents"])
    assert "*** has expired" in python
    assert "Bearer ***" in server
    assert TOKEN not in everything_written(ran)


def test_a_server_gets_its_token_and_parameters(cardbots, refusal, monkeypatch):
    Path("tokens").write_text(f"\ufeff# Ours\r\n\r\n{TOKEN}\r\n", newline="")
    monkeypatch.delenv("CARDBOTS_TOKEN", raising=False)
    changes = "strength=10,personality=cautious"
    own = play_of(cardbots(f"{WHIST} hard,{changes} random").json())
    with running_server(f"[server]\ntoken_file = '{Path('tokens').resolve()}'") as server:
        line = f"{WHIST} grpc://{server.address}/hard,{changes}"
        assert "Add ,token_file=FILE" in refusal(f"{line} random")
        ran = cardbots(f"{line},token_file=tokens random --results r.jsonl")
        assert play_of(ran.json()) == own
        assert TOKEN not in everything_written(ran)

        monkeypatch.setenv("CARDBOTS_TOKEN", TOKEN)
        assert play_of(cardbots(f"{line} random --results r.jsonl").json()) == own
        with foreign_server(lambda _: b"") as other:
            assert "if the run has no other server" in refusal(f"{line} {other}")
