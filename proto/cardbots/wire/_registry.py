"""The games that have messages. Each is a field of its own name, wherever a game is chosen."""

from cardbots.wire import _whist, _whot

SPECS = {"whist": _whist.SPEC, "whot": _whot.SPEC}
