import json

import pytest
from google.protobuf.json_format import ParseDict

from cardbots.rules import InputError
from cardbots.v1.game_pb2 import View
from cardbots.wire import JSON, record_from_text
from cardbots.wire._json import parse_json


@pytest.mark.parametrize("text", ["[" * 201 + "]" * 201, '{"a":' * 5000, '["]\\"",' * 201])
def test_a_deep_nest_is_refused_before_it_is_parsed(text):
    with pytest.raises(ValueError, match="nested more than 200 deep"):
        parse_json(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_brackets_in_text_or_side_by_side_are_no_nest(encoding):
    document = [[{}] * 500, '\\"' + "[" * 500]
    assert parse_json(json.dumps(document).encode(encoding)) == document


def test_a_record_read_from_a_file_may_start_with_a_byte_order_mark():
    assert record_from_text('\ufeff{"game": "whot"}') == {"game": "whot"}


ROUND = {"starter": 0, "trumpCard": "9S", "bids": [{"seat": 0, "bid": 0}], "plays": [{}]}


@pytest.mark.parametrize(
    "entry",
    [
        ROUND,
        ROUND | {"starter": "2", "trumpCard": None},
        {"cards_per_player": 3, "bids": [{"bid": 1.0}], "plays": []},
    ],
)
def test_entries_read_all_at_once_are_as_protobuf_reads_them(entry):
    document = {"whist": {"earlierRounds": [ROUND, entry]}}
    assert JSON.decode(json.dumps(document), View)[0] == ParseDict(document, View())


@pytest.mark.parametrize(
    ("entry", "field"),
    [
        ({"starter": True}, ".starter"),
        ({"bids": [{"bid": 2**31}]}, ".bids[0].bid"),
        ({"plays": [{"card": "\ud800"}]}, ".plays[0].card"),
        ({"plays": [[]]}, ".plays[0]"),
        ({"plays": [{}] * 10_001}, ".plays"),
        ({"cardsPerPlayer": 1, "cards_per_player": 1}, ""),
        ({"hand": []}, ""),
    ],
)
def test_one_faulty_entry_among_plain_ones_is_named(entry, field):
    with pytest.raises(InputError) as caught:
        JSON.decode(json.dumps({"whist": {"earlierRounds": [ROUND, entry]}}), View)
    assert caught.value.field == f"whist.earlierRounds[1]{field}"
