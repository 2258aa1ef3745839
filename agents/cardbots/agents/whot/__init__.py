"""What the agents know of Whot."""

from cardbots.agents.spec import AgentSpec
from cardbots.agents.whot.search import WhotSearch
from cardbots.agents.whot.settings import NOTCHES, STYLES, TUNED, WhotSettings
from cardbots.agents.whot.standards import STANDARDS

SPEC = AgentSpec(
    search=WhotSearch,
    settings=WhotSettings,
    tuned=TUNED,
    notches=NOTCHES,
    standards=STANDARDS,
    styles=STYLES,
)
