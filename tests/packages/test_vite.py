"""A new Vite project installs the tarball, and its types and both of Vite's modes work."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browsers import LONGEST_WAIT_MS, launched, patient_page, static_host
from tests.support.package import NPM_FLAGS, ROOT, built, run

MISUSE = """
import { load } from "cardbots";
const bots = await load();
await bots.getMove({ whot: { seat: "first" } });
await bots.getMove({ wist: {} });
(await bots.listAgents()).move;
const loss: string | undefined = (await bots.reviewGame({ seat: 0 })).decisions?.[0]?.loss;
const grade: string | undefined = (await bots.reviewGame({ seat: 0 })).decisions?.[0]?.grade;
for (const seed of [1, "2", 3n]) await bots.startGame({ whot: {}, seed }, { timeoutMs: 1 });
const request: import("cardbots").GetMoveRequest = { whot: { hand: ["whot"] }, strength: 5 };
const lite = await (await import("cardbots/lite")).load();
await lite.listAgents();
const moved: import("cardbots/lite").GetMoveResponse = await lite.getMove(request);
"""
LITE_PAGE = """<!doctype html><p role="status"></p><script type="module">
import { load } from "cardbots/lite";
const whot = { seat: 0, hand: ["circle-7"], handSizes: [1, 4], topCard: "circle-3" };
const played = load().then((bots) => bots.getMove({ whot }));
document.querySelector("p").textContent = await played.then(() => "Seat 0 wins", String);
</script>"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vite") / "app"
    built_before = shutil.ignore_patterns("node_modules", "dist")
    shutil.copytree(ROOT / "examples/vite", folder, ignore=built_before)
    (folder / "lite").mkdir()
    (folder / "lite/index.html").write_text(LITE_PAGE)
    run("npm", "install", *NPM_FLAGS, built("cardbots-*.tgz"), cwd=folder)
    return folder


def assert_plays(url, path=""):
    with launched("chromium") as browser:
        page, requests = patient_page(browser), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(url + path)
        ending = re.compile(r"Seat \d wins|Error")
        expect(page.get_by_role("status")).to_have_text(ending, timeout=LONGEST_WAIT_MS)
        assert "wins" in page.get_by_role("status").inner_text()
    assert [other for other in requests if not other.startswith(url)] == []


def test_a_build_plays_from_a_folder(app):
    run("npm", "run", "build", cwd=app)
    with static_host(app) as url:
        assert_plays(f"{url}/dist/")


def test_a_build_of_lite_holds_none_of_pyodide(app):
    run("node", "node_modules/vite/bin/vite.js", "build", "lite", "--base=./", cwd=app)
    assets = sorted(path.name.rsplit(".")[0][:-9] for path in (app / "lite/dist/assets").iterdir())
    assert assets == ["index", "lite", "lite-worker"]
    with static_host(app) as url:
        assert_plays(f"{url}/lite/dist/")


def test_the_dev_server_plays(app):
    command = ["node", "node_modules/vite/bin/vite.js", "--host=127.0.0.1", "--port=0"]
    with subprocess.Popen(command, cwd=app, stdout=subprocess.PIPE, text=True) as vite:
        try:
            # It colours its output in CI.
            lines = (re.sub(r"\x1b\[\d+m", "", line) for line in vite.stdout)
            url = next(line.split()[-1] for line in lines if "http://" in line)
            assert_plays(url)
            assert_plays(url, "lite/")
        finally:
            vite.terminate()


def test_the_types_catch_misuse(app):
    (app / "misuse.mts").write_text(MISUSE)
    tsc = ["node", "node_modules/.bin/tsc", "--strict", "--noEmit", "--module", "nodenext"]
    report = subprocess.run([*tsc, "misuse.mts"], cwd=app, capture_output=True, text=True).stdout
    faults = re.findall(r"^(\S+)\((\d+),", report, re.MULTILINE)
    assert faults == [("misuse.mts", line) for line in ("4", "5", "6", "7", "12")]
