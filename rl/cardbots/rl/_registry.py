"""The games that have an environment."""

from typing import Any

from cardbots.rl._spec import RlSpec
from cardbots.rl._whist import WhistSpec
from cardbots.rl._whot import WhotSpec

SPECS: dict[str, RlSpec[Any, Any]] = {"whist": WhistSpec(), "whot": WhotSpec()}
