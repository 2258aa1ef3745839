"""The games that can be trained."""

from cardbots.train import whist, whot

SPECS = {"whist": whist.SPEC, "whot": whot.SPEC}
