"""The games that have an environment."""

from typing import Any

from cardbots.rl._spec import RlSpec
from cardbots.rl._whist import WhistRlSpec
from cardbots.rl._whot import WhotRlSpec

SPECS: dict[str, RlSpec[Any, Any]] = {"whist": WhistRlSpec(), "whot": WhotRlSpec()}
