"""What a game tells the agents' registry about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cardbots.agents.dial import Notches
from cardbots.agents.explainer import Explainer
from cardbots.agents.personalities import Styles
from cardbots.agents.settings import Settings
from cardbots.agents.standards import Standards


@dataclass(frozen=True, kw_only=True)
class AgentSpec:
    explainer: type[Explainer[Any]]
    settings: type[Settings]
    tuned: Mapping[str, object]
    """The settings that every level shares."""
    notches: Notches
    standards: Standards
    styles: Styles = field(default_factory=dict)
