"""What the agents know of Whist."""

from cardbots.agents.spec import AgentSpec
from cardbots.agents.whist.explainer import WhistExplainer
from cardbots.agents.whist.settings import NOTCHES, STYLES, TUNED, WhistSettings
from cardbots.agents.whist.standards import STANDARDS

SPEC = AgentSpec(
    explainer=WhistExplainer,
    settings=WhistSettings,
    tuned=TUNED,
    notches=NOTCHES,
    standards=STANDARDS,
    styles=STYLES,
)
