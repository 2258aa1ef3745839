"""Reading requests: what is refused, and in what words."""

import json

import pytest
from google.protobuf import json_format

from cardbots import wire
from cardbots.rules import InputError
from cardbots.rules.checkpoints import at_each_checkpoint
from cardbots.v1.bot_service_pb2 import GetMoveRequest, GetMovesRequest

UNKNOWN_FIELD_99 = b"\x98\x06\x01"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the request is not valid JSON"),
        ('{"seed": 1,}', "the request is not valid JSON"),
        ("[" * 100_000, "the request is not valid JSON"),
        ("[]", "request: must be an object"),
        ('{"seed": 1, "seed": 2}', 'the field "seed" is given twice'),
        ('{"agnet": "x"}', 'unknown field "agnet"; the fields are whist, whot, '),
        ('{"whot": {"rules": {"pickFour": true}}}', 'whot.rules: unknown field "pickFour"'),
        ('{"whot": {"rules": "nigerian"}}', 'whot.rules: must be an object, not "nigerian"'),
        ('{"whot": {"hand": "whot"}}', "whot.hand: must be a list"),
        ('{"whot": {"hand": ["whot", 7]}}', "whot.hand[1]: must be text"),
        ('{"whot": {"hand": [null]}}', "whot.hand[0]: must be text"),
        ('{"whot": {"hand": ["\\ud800"]}}', "whot.hand[0]: must be text"),
        ('{"whist": {"bids": [{}, {"bid": 1.5}]}}', "whist.bids[1].bid: must be a whole number"),
        ('{"whist": {"bids": [3]}}', "whist.bids[0]: must be an object"),
        ('{"whist": {"seat": 1e999}}', "whist.seat: must be a whole number"),
        ('{"seed": -1}', "seed: must be a whole number from 0 to 4294967295"),
        ('{"limit": {"timeMs": 1' + "0" * 400 + "}}", "limit.timeMs: must be a number"),
        ('{"explain": "yes"}', "explain: must be true or false"),
        ('{"whist": {}, "seed": 1, "whot": {}}', "give only one of whist and whot"),
        ('{"whot": {"topCard": "a", "top_card": "b"}}', "whot: give only one of topCard and"),
        ('{"whot": {"rules": []}}', "whot.rules: must be an object"),
        ('{"' + "k" * 10_000 + '": 1}', 'unknown field "kkk'),
    ],
    ids=lambda value: value[:40],
)
def test_bad_json_names_the_field_and_the_cause(text, message):
    with pytest.raises(InputError) as refusal:
        wire.JSON.decode(text.encode(), GetMoveRequest)
    assert str(refusal.value).startswith(message)
    assert len(str(refusal.value)) < 500


@pytest.mark.parametrize("charset", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_reads_alike_however_it_was_saved(charset):
    request = {"agent": None, "whist": {"cards_per_player": "2", "hand": ["A♠"]}}
    text = json.dumps(request, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    read, _ = wire.JSON.decode(text.encode(charset), GetMoveRequest)
    assert wire.to_dict(read) == {"whist": {"cardsPerPlayer": 2, "hand": ["A♠"]}}


def test_an_unknown_binary_field_is_found_at_any_depth():
    batch = GetMovesRequest(requests=[{}, {"whot": {"history": [{}, {"seat": 1}]}}])
    request = batch.requests[1]
    for message, path in [
        (request.whot.history[1], "requests[1].whot.history[1]"),
        (request.whot.rules, "requests[1].whot.rules"),
        (request, "requests[1]"),
        (batch, ""),
    ]:
        message.MergeFromString(UNKNOWN_FIELD_99)
        with pytest.raises(InputError, match="field number 99") as refusal:
            wire.BINARY.decode(batch.SerializeToString(), GetMovesRequest)
        assert refusal.value.field == path


@pytest.mark.parametrize("data", [b"\xff", b"\x0a\x05ab", b"\x1a\x01\xff"])
def test_undecodable_bytes_are_the_callers_fault(data):
    with pytest.raises(InputError, match=r"not a valid cardbots\.v1\.GetMoveRequest"):
        wire.BINARY.decode(data, GetMoveRequest)


@pytest.mark.parametrize("encoding", [wire.BINARY, wire.JSON], ids=lambda each: each.name)
def test_an_endless_list_is_refused_by_its_length(encoding):
    endless = [{}] * 10_001
    for field, request in {
        "whist.bids": {"whist": {"bids": endless}},
        "whist.plays": {"whist": {"plays": endless}},
        "whot.history": {"whot": {"history": endless}},
        "allowedMoves": {"whot": {}, "allowed_moves": endless},
    }.items():
        data = encoding.encode(GetMoveRequest(**request))
        with pytest.raises(InputError, match="limit of 10000") as refusal:
            wire.read_request(encoding.decode(data, GetMoveRequest)[0])
        assert refusal.value.field == field


@pytest.mark.parametrize("document", [{"limit": {"timeMs": True}}, {"strength": False}])
def test_a_switch_is_no_number(document):
    with pytest.raises(InputError, match="must be a number"):
        wire.JSON.decode(json.dumps(document), GetMoveRequest)


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize("asked", [3, 150, 200])
def test_reading_a_batch_ends_once_nobody_wants_it(asked, lenient):
    item = {"whot": {"history": [{}] * 3} | ({"odd": 1} if lenient else {}), "lenient": lenient}
    patience = iter(range(asked))

    def check():
        if next(patience, None) is None:
            raise TimeoutError

    with at_each_checkpoint(check), pytest.raises(TimeoutError):
        wire.JSON.decode(json.dumps({"requests": [item] * 24}).encode(), GetMovesRequest)


@pytest.mark.parametrize(
    "value", [0, 7, -1, 2**31, 2**32, 7.0, 7.5, "7", "7.0", " 7", "x", "", "NaN", None, [], {}]
)
def test_a_value_reads_as_protobuf_itself_reads_it(value):
    for document in (
        {"seed": value},
        {"strength": value},
        {"agent": value},
        {"explain": value},
        {"whot": {"seat": value}},
        {"whot": {"handSizes": [1, value, 2]}},
    ):
        try:
            expected = json_format.ParseDict(document, GetMoveRequest()).SerializeToString()
        except json_format.ParseError:
            with pytest.raises(InputError, match="must be"):
                wire.JSON.decode(json.dumps(document), GetMoveRequest)
        else:
            read, _ = wire.JSON.decode(json.dumps(document), GetMoveRequest)
            assert read.SerializeToString() == expected
