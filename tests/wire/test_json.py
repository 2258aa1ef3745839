import json

import pytest

from cardbots.wire import record_from_text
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
