"""JSON text from a caller."""

import itertools
import json
import re
from typing import Any

# The parser recurses, and in a browser it would run out of stack before Python noticed.
_DEEPEST = 200
_STRING_OR_FILLER = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)


def parse_json(data: bytes | str, **options: Any) -> Any:  # noqa: ANN401
    """As `json.loads`, but too deep a nest is a `ValueError` like any other fault."""
    text = (
        data if isinstance(data, str) else data.decode(json.detect_encoding(data), "surrogatepass")
    )
    if text.count("[") + text.count("{") > _DEEPEST:
        steps = (1 if mark in "[{" else -1 for mark in _STRING_OR_FILLER.sub("", text))
        if any(depth > _DEEPEST for depth in itertools.accumulate(steps)):
            raise ValueError(f"it is nested more than {_DEEPEST} deep")
    return json.loads(text, **options)
