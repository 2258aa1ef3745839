"""The npm package in dist/, installed as a user would, and asked the same as a server."""

import itertools
import json
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser

from cardbots import wire
from cardbots.agents import Roster
from cardbots.agents.personalities import PERSONALITIES
from tests.rules import generators
from tests.support.browsers import patient_page, static_host

ROOT = Path(__file__).parents[2]
DIST = ROOT / "dist"
NPM_FLAGS = ("--no-audit", "--no-fund", "--prefer-offline")
_LONGEST_RUN = 1200

Call = tuple[str, Any]
"""A method of the package, and its request."""


class Edition(NamedTuple):
    module: str
    files: Sequence[str]
    """All that a browser fetches, its script first."""


FULL = Edition("cardbots", ("browser.js", "errors.js", "worker.js", "engine.bin"))
LITE = Edition("cardbots/lite", ("lite-browser.js", "errors.js", "lite-worker.js", "lite.bin"))

_IN_NODE = """
import { json } from "node:stream/consumers";
import { answers } from "./answers.js";

const { module, url, calls } = await json(process.stdin);
const { connect, load } = await import(module);
console.log(JSON.stringify(await answers(url ? connect(url) : await load(), calls)));
"""
_IN_A_BROWSER = """async ([script, calls]) => {
    const { load } = await import(`/node_modules/cardbots/${script}`);
    const { answers } = await import("/answers.js");
    return JSON.stringify(await answers(await load(), JSON.parse(calls)));
}"""


def built(pattern: str) -> Path:
    if not (found := list(DIST.glob(pattern))):
        raise FileNotFoundError(f"there is no dist/{pattern}: run `make dist`")
    (path,) = found
    return path


def run(*command: str | Path, cwd: Path, text: str = "") -> str:
    done = subprocess.run(
        command, cwd=cwd, input=text, capture_output=True, text=True, timeout=_LONGEST_RUN
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def new_project(folder: Path) -> Path:
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "index.html").write_text("<!doctype html><title>An app</title>")
    shutil.copy(Path(__file__).with_name("answers.js"), folder)
    run("npm", "install", *NPM_FLAGS, built("cardbots-*.tgz"), cwd=folder)
    return folder


def in_node(
    project: Path, calls: Sequence[Call], edition: Edition = FULL, url: str = ""
) -> list[Any]:
    """From the engine, or from the server at `url`. See answers.js."""
    given = json.dumps({"module": edition.module, "url": url, "calls": calls})
    return list(
        json.loads(run("node", "--input-type=module", "-e", _IN_NODE, cwd=project, text=given))
    )


def in_a_browser(
    project: Path, calls: Sequence[Call], browser: Browser, edition: Edition = FULL
) -> list[Any]:
    with static_host(project) as url, patient_page(browser) as page:
        page.goto(url)
        return list(json.loads(page.evaluate(_IN_A_BROWSER, [edition.files[0], json.dumps(calls)])))


def replies(answers: Sequence[Any]) -> list[Any]:
    return [answer["reply"] for answer in answers]


def comparable(found: Sequence[Any], expected: Sequence[Any]) -> list[tuple[Any, Any]]:
    """The pairs of answers in which time ended neither search."""

    def is_cut_short(answer: Any) -> bool:
        reply = answer.get("reply", {})
        return "cutShort" in reply.get("stats", reply.get("summary", {}))

    return [pair for pair in zip(found, expected, strict=True) if not any(map(is_cut_short, pair))]


def seeded_moves(count: int) -> list[Call]:
    """Positions under random rules, for every agent but the slowest and every personality."""
    agents = itertools.cycle(agent for agent in Roster() if agent.name != "expert")
    personalities = itertools.cycle(PERSONALITIES)
    calls = []
    for game in generators.GAMES:
        positions = generators.positions(game, "package", 10 * count)
        views = (view for view, legal in positions if len(legal) > 1)
        for seed, view in zip(range(count // len(generators.GAMES)), views, strict=False):
            agent = next(agents)
            request = wire.to_dict(wire.view_to_proto(view))
            request |= {"agent": agent.name, "seed": seed, "explain": True}
            settings = agent.settings(game)
            # Naming its own budget lifts its cap on the time, but it then never stops early.
            if "iterations" in settings and seed % 5 < 3:
                request["limit"] = {"iterations": settings["iterations"]}
            if "strength" in settings and seed % 3:
                request["personality"] = next(personalities)
            calls.append(("getMove", request))
    return calls
