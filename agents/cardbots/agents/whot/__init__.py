"""What the agents know of Whot."""

from cardbots.agents.spec import AgentSpec
from cardbots.agents.whot.explainer import WhotExplainer
from cardbots.agents.whot.settings import NOTCHES, STYLES, TUNED, WhotSettings
from cardbots.agents.whot.standards import STANDARDS

SPEC = AgentSpec(
    explainer=WhotExplainer,
    settings=WhotSettings,
    tuned=TUNED,
    notches=NOTCHES,
    standards=STANDARDS,
    styles=STYLES,
)
