"""The package as other apps' tools take it. They are slow to install, so all share one project."""

import shutil
from pathlib import Path

import pytest

from cardbots.agents import Roster
from tests.support.browsers import launched, patient_page, static_host
from tests.support.calls import OPENING
from tests.support.package import NPM_FLAGS, built, run

WEBPACK = """
const output = { path: process.argv[1], filename: "app.cjs" };
const optimization = { minimize: false };  // It would spend most of the time on worker.js.
require("webpack")(
  { mode: "production", target: "node", entry: process.argv[2], output, optimization },
  (error, stats) => console.log(error ?? stats.toString("errors-warnings")),
);
"""
# React Native puts this package in place of the standard classes.
ABORT = """
globalThis.AbortController = require("abort-controller");
const bots = require("cardbots").connect(process.argv[1]);
const calling = new AbortController();
const { signal } = calling;
const ask = () => bots.listAgents({}, { signal }).catch((error) => console.log(error?.name));
ask();
calling.abort();
ask();
"""
LOAD = """async ([value, options]) => {
    Object.defineProperty(navigator, "maxTouchPoints", { value, configurable: true });
    const ask = async () => (await (await cardbots.load(options)).listAgents()).agents[0].name;
    return ask().catch(String);
}"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tools") / "app"
    shutil.copytree(Path(__file__).with_name("tools"), folder)
    run("npm", "install", *NPM_FLAGS, "--ignore-scripts", built("cardbots-*.tgz"), cwd=folder)
    return folder


@pytest.fixture(scope="module")
def default_agent(server):
    return server.post("BotService/ListAgents", {}).json()["defaultAgent"]


@pytest.fixture(params=["app.js", "lite-app.js"])
def script(request):
    return request.param


@pytest.fixture
def printed(script, default_agent):
    return default_agent if script == "app.js" else "circle-7"


def esbuild(app, *flags, text=""):
    return run("node_modules/.bin/esbuild", "--bundle", *flags, cwd=app, text=text)


def test_a_bundle_finds_the_package_that_is_installed_near_it(app, tmp_path, script, printed):
    esbuild(app, script, "--platform=node", "--format=cjs", "--outfile=out/app.cjs")
    assert run("node", app / "out/app.cjs", cwd=tmp_path).strip() == printed


def test_a_bundle_finds_the_package_that_is_installed_where_it_runs(app, tmp_path, script, printed):
    esbuild(app, script, "--platform=node", "--format=esm", f"--outfile={tmp_path}/app.mjs")
    assert run("node", tmp_path / "app.mjs", cwd=app).strip() == printed


def test_webpack_carries_one_engine_along(app, tmp_path, script, printed):
    report = run("node", "-e", WEBPACK, tmp_path, f"./{script}", cwd=app)
    assert report == "webpack compiled successfully\n"
    assert run("node", "app.cjs", cwd=tmp_path).strip() == printed
    assert len(list(tmp_path.glob("*.bin"))) == 1


@pytest.mark.parametrize("form", ["cjs", "iife"])
def test_a_bundle_that_is_on_its_own_connects_and_says_how_to_load(
    app, tmp_path, server, default_agent, form
):
    program = f"""
        import {{ connect, load }} from "cardbots";
        load().catch(async (error) => {{
            console.log((await connect("{server.url}").listAgents()).defaultAgent, String(error));
        }});
    """
    esbuild(app, "--platform=node", f"--format={form}", f"--outfile={tmp_path}/a.js", text=program)
    said = run("node", "a.js", cwd=tmp_path).strip()
    assert said.startswith(f"{default_agent} LoadError: ")
    assert said.endswith("set engineUrl")


def test_jest_requires_it(app):
    run("node_modules/.bin/jest", "--runInBand", "--no-watchman", "--no-cache", cwd=app)


def test_node_requires_the_module_that_it_imports(app):
    program = 'import("cardbots").then((all) => console.log(all.load === require("cardbots").load))'
    assert run("node", "-e", program, cwd=app) == "true\n"


def test_an_aborted_call_in_react_native_rejects_with_an_error(app, server):
    said = run("node", "--conditions=react-native", "-e", ABORT, server.url, cwd=app)
    assert said.split() == ["AbortError", "AbortError"]


def test_an_iife_loads_the_engine_on_an_ipad(app, tmp_path):
    package = app / "node_modules/cardbots"
    shutil.copy(package / "engine.bin", tmp_path)
    scripts = app / "ipad.js", package / "worker.js"
    (tmp_path / "worker.js").write_text("".join(file.read_text("utf-8") for file in scripts))
    bundle = esbuild(
        app, "--format=iife", "--global-name=cardbots", text='export * from "cardbots"'
    )
    with launched("chromium") as browser, static_host(tmp_path) as url:
        page = patient_page(browser)
        page.goto(url)
        page.add_script_tag(content=bundle)
        assert page.evaluate(LOAD, [5, {}]).endswith("set engineUrl")
        assert page.evaluate(LOAD, [5, {"engineUrl": "engine.bin"}]) in Roster()
        # Pyodide takes this for a Mac, which shows that the stand-in for Safari can fail.
        assert page.evaluate(LOAD, [0, {"engineUrl": "engine.bin"}]).endswith("Safari crashed")


@pytest.mark.parametrize("form", ["esm", "iife"])
def test_esbuild_bundles_lite_for_a_browser(app, tmp_path, form):
    for name in "lite.bin", "lite-worker.js":
        shutil.copy(app / "node_modules/cardbots" / name, tmp_path)
    options = {} if form == "esm" else {"engineUrl": "lite.bin"}
    program = f"""
        import {{ load }} from "cardbots/lite";
        globalThis.ask = async (request) => (await load({options})).getMove(request);
    """
    esbuild(app, f"--format={form}", f"--outfile={tmp_path}/app.js", text=program)
    with launched("chromium") as browser, static_host(tmp_path) as url:
        page = patient_page(browser)
        page.goto(url)
        page.add_script_tag(url="app.js", type="module" if form == "esm" else None)
        assert "move" in page.evaluate("(request) => ask(request)", OPENING)
