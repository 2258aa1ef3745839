"""A program that follows a release's docs keeps working. `make lint` checks the API."""

import copy
import json

import pytest

from tests.released import RELEASES, surface

DECIDE = "cardbots.agents.Agent.decide"


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_every_released_name_argument_and_flag_is_still_there(release):
    released = json.loads((release / "surface.json").read_text())
    assert list(surface.breaks(released, surface.describe())) == []


def test_only_what_the_docs_name_is_pinned(tmp_path):
    (tmp_path / "README.md").write_text("To explain, call `decide(view, seed=1)`; do not stop.")
    pinned = surface.documented(surface.describe(), tmp_path)
    assert list(pinned[DECIDE]["parameters"]) == ["self", "view", "seed"]
    assert "cardbots.agents.Agent.settings" not in pinned


@pytest.mark.parametrize(
    "damage",
    [
        lambda now: now.pop("cardbots.rules.WhotView.pending_pick"),
        lambda now: now[DECIDE]["parameters"].pop("stop"),
        lambda now: now[DECIDE]["parameters"]["seed"].update(default="0"),
        lambda now: now[DECIDE]["parameters"].update(table={"keyword": True}),
        lambda now: now["cardbots.rules.MoveRequest"]["parameters"]["seed"].update(place=4),
        lambda now: now["cardbots.rules.ViewError"]["bases"].remove("ValueError"),
        lambda now: now["cardbots.rules.Turn"]["tuple"].append("more"),
        lambda now: now["cardbots match"]["parameters"].pop("--sprt"),
    ],
)
def test_each_kind_of_break_is_noticed(damage):
    before = surface.describe()
    damage(after := copy.deepcopy(before))
    assert len(list(surface.breaks(before, after))) == 1
