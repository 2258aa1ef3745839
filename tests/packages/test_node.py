"""The package in Node, and the programs that the docs show."""

import json
import re
import shutil
from pathlib import Path

import pytest

from cardbots.server.services.dispatch import SERVICES
from tests.support.package import ROOT, run
from tests.support.server import running_server

PAGES = ["README.md", "docs/javascript.md", "npm/package/README.md"]


def node(project, program, *flags):
    return run("node", *flags, "--input-type=module", "-e", program, cwd=project)


def test_its_own_behaviour(project, tmp_path):
    (tokens := tmp_path / "tokens").write_text("sesame\n")
    paths = [method.name for service in SERVICES for method in service.methods]
    shutil.copy(Path(__file__).with_name("node.test.js"), project)
    with running_server(f"[server]\ntoken_file = '{tokens}'") as server:
        facts = {"url": server.url, "token": "sesame", "paths": paths}
        (project / "server.json").write_text(json.dumps(facts))
        report = run("node", "--test", "--test-reporter=tap", "node.test.js", cwd=project)
    assert re.search(r"# pass [1-9]\d*\n# fail 0\n", report)


def test_the_docs_programs_run_and_end(project, server):
    pages = [(ROOT / page).read_text("utf-8") for page in PAGES]
    found = [re.findall(r"```js\n(import .*?)```", page, re.DOTALL) for page in pages]
    assert all(found)
    for program in {program for programs in found for program in programs}:
        assert node(project, program.replace("https://bots.example", server.url))


@pytest.mark.parametrize("flags", [[], ["--conditions=react-native"]], ids=["node", "native"])
def test_the_docs_list_every_export(project, flags):
    program = 'import * as all from "cardbots"; console.log(Object.keys(all).join(" "))'
    names = set(node(project, program, *flags).split())
    page = (ROOT / "docs/javascript.md").read_text("utf-8")
    assert names == set(re.findall(r"`([A-Z]\w+Error|load|connect)[`(]", page))


def test_lite_exports_all_that_but_connect(project):
    program = """
        import * as full from "cardbots";
        import * as lite from "cardbots/lite";
        console.log(Object.keys({ ...full, ...lite }).filter((x) => full[x] !== lite[x]).join());
    """
    assert node(project, program) == "connect,load\n"


def test_react_native_is_told_to_connect(project, server):
    assert "import.meta" not in (project / "node_modules/cardbots/react-native.js").read_text()
    program = f"""
        import {{ connect, load }} from "cardbots";
        await load().catch((error) => console.log(String(error)));
        console.log((await connect("{server.url}").listAgents()).defaultAgent);
    """
    refusal, agent = node(project, program, "--conditions=react-native").splitlines()
    assert re.match(r"LoadError: .* use connect\(url\)", refusal)
    assert agent == server.post("BotService/ListAgents", {}).json()["defaultAgent"]
