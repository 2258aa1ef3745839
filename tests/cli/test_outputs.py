"""No command replaces a file that is not its own kind of output."""

import os
import shutil
from pathlib import Path

import pytest

from cardbots.agents.weights_file import SHIPPED
from cardbots.rules.conformance import vectors
from cardbots.train.whole_file import replacing
from tests.released import FIRST, RELEASES

RUN = "whist random heuristic --rule roundSizes=1 --games 2 --workers 1"
HTML_WRITERS = [
    f"match {RUN}",
    f"tournament {RUN}",
    f"report {FIRST}/match.jsonl",
    f"losses {FIRST}/match.jsonl --review 0",
    f"review {FIRST}/match.jsonl 1",
]
OTHER_FILES = {
    "run.jsonl": (FIRST / "match.jsonl").read_text(),
    "mine.py": "def f(view): ...\n",
    "index.html": "<!doctype html>\n<html><head><title>My notes · cardbots</title></head></html>",
}


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        *(f"{command} --html" for command in HTML_WRITERS),
        f"match {RUN} --results",
        "tune whist ismcts random --results",
        "tune whist ismcts random --out",
        "train whist --out",
    ],
)
def test_another_kind_of_file_is_refused_and_left_alone(refusal, command):
    for name, text in OTHER_FILES.items():
        Path(name).write_text(text)
    Path("link").symlink_to("mine.py")
    before = contents()
    for name in (*OTHER_FILES, "link"):
        assert name in refusal(f"{command} {name}")
    assert contents() == before


@pytest.mark.parametrize("command", HTML_WRITERS, ids=lambda command: command.split()[0])
def test_a_report_replaces_an_empty_file_and_its_own(cardbots, command):
    Path("r.html").touch()
    assert cardbots(f"{command} --html r.html").status == 0
    Path("r.html").write_text(Path("r.html").read_text() + "stale", newline="\r\n")
    assert cardbots(f"{command} --html r.html").status == 0
    assert Path("r.html").read_text().rstrip().endswith("</html>")


def test_a_report_replaces_one_that_a_release_wrote(cardbots):
    pages = [page for release in RELEASES for page in release.glob("*.html")]
    assert pages
    for page in pages:
        shutil.copy(page, "r.html")
        assert cardbots(f"report {FIRST}/match.jsonl --html r.html").status == 0
        assert Path("r.html").read_bytes() != page.read_bytes()


def test_a_report_may_go_to_a_device(cardbots):
    assert cardbots(f"report {FIRST}/match.jsonl --html {os.devnull}").status == 0


def test_a_file_that_appears_during_the_run_is_left_alone(cardbots, monkeypatch):
    def report(_board):
        Path("r.html").write_text("precious")
        return "a page"

    monkeypatch.setattr("cardbots.arena.report.html.html_report", report)
    ran = cardbots(f"match {RUN} --html r.html")
    assert (ran.status, Path("r.html").read_text()) == (2, "precious")
    assert "random against" in ran.out


def test_vectors_replace_only_vectors(cardbots, refusal, monkeypatch):
    vector = (Path(__file__).parents[2] / "conformance/whot/hold-on.json").read_text()
    monkeypatch.setattr(vectors, "vector_files", lambda: {"a/1.json": vector, "a/2.json": vector})
    Path("a").mkdir()
    Path("a/2.json").write_text('{"format": "mine"}')
    before = contents()
    assert "2.json, which is not a conformance vector" in refusal("vectors .")
    assert contents() == before
    Path("a/2.json").write_text(vector.replace("hold", "stale"))
    assert cardbots("vectors .").status == 0
    assert Path("a/2.json").read_text() == vector


@pytest.mark.parametrize(
    "other", [FIRST / "config.toml", SHIPPED / "whot.npz"], ids=["text", "game"]
)
def test_a_checkpoint_does_not_let_a_training_replace_another_file(refusal, other):
    shutil.copy(other, "mine")
    Path("mine.checkpoint").touch()
    assert "mine exists" in refusal("train whist --out mine")
    assert Path("mine").read_bytes() == other.read_bytes()


def test_an_unfinished_training_gets_past_its_own_weights(refusal):
    shutil.copy(FIRST / "whist.npz", "mine")
    Path("mine.checkpoint").write_text("precious")
    assert "mine exists" not in refusal("train whist --out mine")
    assert Path("mine.checkpoint").read_text() == "precious"


def test_a_trainings_files_are_written_whole_and_take_no_others_place(tmp_path):
    weights, download = tmp_path / "a.npz", tmp_path / "a.npz.part"
    download.write_text("precious")
    with replacing(weights) as file:
        file.write(b"whole")
    with pytest.raises(KeyboardInterrupt), replacing(weights):
        raise KeyboardInterrupt
    assert {p: p.read_text() for p in tmp_path.iterdir()} == {
        weights: "whole",
        download: "precious",
    }
