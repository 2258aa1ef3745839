import re
from pathlib import Path

CONFIG = """
default_agent = "child"

[agents.parent]
extends = "ismcts"
iterations = 200

[agents.child]
extends = "parent"
description = "[bold]Mine"
whot.iterations = 50
"""


def test_settings_are_listed_with_inheritance_resolved(cardbots):
    Path("a.toml").write_text(CONFIG)
    listing = cardbots("agents --config a.toml --json").json()
    by_name = {agent["name"]: agent for agent in listing["agents"]}
    assert {"random", "ismcts", "parent", "child"} <= by_name.keys()
    assert listing["defaultAgent"] == "child"
    assert [by_name["child"][game]["iterations"] for game in ("whist", "whot")] == [200, 50]

    out = cardbots("agents Child --config a.toml").out
    assert out.startswith("child (default)\n  [bold]Mine")
    assert re.search(r"iterations +200 +50", out)


def test_a_bad_config_is_reported_with_its_file_and_key(refusal):
    Path("a.toml").write_text(CONFIG.replace("200", "-1"))
    message = refusal("agents --config a.toml")
    assert "a.toml: agents.parent.iterations: must be a whole number from 1" in message


def test_an_inherited_setting_that_a_strength_replaces_is_pointed_out(cardbots):
    parent = "[agents.parent]\nmemory = 0.3\ncarelessness = 0.2\n"
    child = '[agents.child]\nextends = "parent"\nstrength = 80\ncarelessness = 0.1\n'
    Path("a.toml").write_text(parent + child)
    listed = cardbots("agents parent child --config a.toml --json").json()["agents"]
    notes = [f"its strength replaces the inherited {g}.memory = 0.3" for g in ("whist", "whot")]
    assert [agent["notes"] for agent in listed] == [[], notes]
    assert notes[0] in cardbots("agents child --config a.toml").out
