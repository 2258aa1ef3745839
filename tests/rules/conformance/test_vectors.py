"""The committed vectors are current, right by the plain model, and show every option at work."""

import json
from pathlib import Path

import pytest

from cardbots.cli import rules_commands
from cardbots.rules import CardbotsError, WhistRules, WhotRules
from cardbots.rules.option_kinds import Choice
from cardbots.rules.options import option_table
from tests.model import checker, whist, whot

FOLDER = Path(__file__).parents[3] / "conformance"


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(folder.glob("*/*.json"))
    }


VECTORS = {name: json.loads(text) for name, text in files_in(FOLDER).items()}


def test_the_command_writes_the_committed_vectors(cardbots, tmp_path):
    assert cardbots("vectors .").status == 0
    written, committed = files_in(tmp_path), files_in(FOLDER)
    drifted = [name for name in written | committed if written.get(name) != committed.get(name)]
    assert not drifted, "if the change is meant, run `cardbots vectors` and read the diff"


def test_the_command_names_a_folder_that_it_cannot_write(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(CardbotsError, match=r"cannot write .*taken"):
        rules_commands.vectors(tmp_path / "taken")


@pytest.mark.parametrize("name", VECTORS)
def test_the_model_passes(name):
    vector = VECTORS[name]
    assert (vector["format"], vector["version"]) == ("cardbots-conformance", 1)
    checker.check(vector)


@pytest.mark.parametrize("name", VECTORS)
def test_an_engine_that_gets_the_option_wrong_fails(name):
    vector = VECTORS[name]
    assert vector["contrasts"]
    for option, value in vector["contrasts"].items():
        with pytest.raises(AssertionError):
            checker.check(vector | {"rules": vector["rules"] | {option: value}})


@pytest.mark.parametrize(("game", "model"), [("whist", whist), ("whot", whot)])
def test_every_preset_and_option_has_a_vector(game, model):
    vectors = [vector for vector in VECTORS.values() if vector["game"] == game]
    assert {option for vector in vectors for option in vector["contrasts"]} == set(model.STANDARD)
    for preset in model.PRESETS:
        assert {"preset": preset} in [vector["rules"] for vector in vectors]


@pytest.mark.parametrize(("game", "kind"), [("whist", WhistRules), ("whot", WhotRules)])
def test_every_choice_has_a_vector(game, kind):
    """A defence for one pick card alone takes the values of `defence`, which has them all."""
    played = [kind.from_options(v["rules"]) for v in VECTORS.values() if v["game"] == game]
    for row in option_table(kind):
        if isinstance(row.kind, Choice) and not row.kind.unset:
            assert {getattr(rules, row.name) for rules in played} == set(row.kind.labels)
