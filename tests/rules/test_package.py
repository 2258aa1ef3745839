"""What the package promises as a whole: a light import, a listed surface, examples that run."""

import doctest
import importlib
import inspect
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cardbots.rules
from cardbots.rules import WhistRules, WhotRules
from tests.model import whist, whot

DOCS = Path(__file__).parents[2] / "docs"


def test_importing_the_rules_loads_no_heavy_library():
    script = "import sys, cardbots.rules as r; r.WhistGame(); r.WhotGame(); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    loaded = run.stdout.split()
    assert "cardbots.rules" in loaded
    assert not [name for name in loaded if name.startswith(("grpc", "google.protobuf", "numpy"))]


def test_the_examples_in_docstrings_run():
    found = pkgutil.walk_packages(cardbots.rules.__path__, "cardbots.rules.")
    modules = [cardbots.rules, *(importlib.import_module(module.name) for module in found)]
    results = [doctest.testmod(m, extraglobs=vars(cardbots.rules) | vars(m)) for m in modules]
    assert sum(result.attempted for result in results) > 15
    assert not any(result.failed for result in results)


@pytest.mark.parametrize("page", ["python.md", "rules.md"])
def test_the_examples_in_the_docs_run(page):
    text = (DOCS / page).read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted
    assert not result.failed


def in_backticks(page):
    return set(re.findall(r"`\.?(\w+)", (DOCS / page).read_text(encoding="utf-8")))


def test_every_public_name_is_in_the_docs():
    names = set(cardbots.rules.__all__)
    offered = {name for name, thing in vars(cardbots.rules).items() if not inspect.ismodule(thing)}
    assert names == {name for name in offered if not name.startswith("_")}
    for owner in (getattr(cardbots.rules, name) for name in cardbots.rules.__all__):
        if isinstance(owner, type) and owner not in (WhistRules, WhotRules):
            inherited = dir(tuple) + dir(ValueError)
            names |= {name for name in dir(owner) if name[0] != "_" and name not in inherited}
    assert names - in_backticks("python.md") == set()


def test_every_option_is_in_the_docs():
    assert {*whist.STANDARD, *whot.STANDARD} - in_backticks("rules.md") == set()
