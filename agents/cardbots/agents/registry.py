"""The games that agents play."""

from cardbots.agents import whist, whot
from cardbots.agents.settings import settings_table

SPECS = {"whist": whist.SPEC, "whot": whot.SPEC}

SETTINGS = {
    name: row for spec in SPECS.values() for name, row in settings_table(spec.settings).items()
}
"""Every game's."""
