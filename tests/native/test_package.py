"""What `make dist-c` leaves in dist/c, as an app meets it."""

import os
import re
import shutil
import subprocess
import sys

from native.builder.paths import DIST, NAME, ROOT
from tests.support.calls import OPENING
from tests.support.library import get_move, shared_library


def symbols(*arguments):
    listed = subprocess.check_output(["nm", "--format=just-symbols", *arguments], text=True)
    return {line for line in listed.split() if not line.endswith(":")}


def test_the_shared_library_exports_two_functions_and_needs_only_the_c_library():
    path = DIST / "libcardbots.so"
    assert symbols("--dynamic", "--defined-only", path) == {"cardbots_get_move", "cardbots_free"}
    needed = re.findall(
        r"NEEDED +(\S+)", subprocess.check_output(["objdump", "-p", path], text=True)
    )
    assert "libc.so.6" in needed
    assert set(needed) <= {"libc.so.6", "libm.so.6"}


def test_the_static_library_clashes_with_no_name_in_an_app():
    defined = symbols("--extern-only", "--defined-only", DIST / "libcardbots.a")
    assert "cardbots_get_move" in defined
    assert not {name for name in defined if not name.startswith("cardbots_")}


def test_the_licence_goes_with_the_libraries_and_with_the_sources(tmp_path):
    shutil.unpack_archive(DIST / f"{NAME}.tar.gz", tmp_path)
    for folder in DIST, tmp_path / NAME:
        assert "Permission is hereby granted" in (folder / "LICENSE-yyjson.txt").read_text()


def test_null_is_an_error_and_may_be_freed():
    assert get_move(None)["code"] == "invalid_argument"
    shared_library().cardbots_free(None)


def test_with_no_seed_each_call_has_its_own_which_repeats_it():
    replies = [get_move(OPENING | {"agent": "random"}) for _ in range(50)]
    assert len({reply["stats"]["seed"] for reply in replies}) > 45
    for reply in replies:
        again = get_move(OPENING | {"agent": "random", "seed": reply["stats"]["seed"]})
        assert again["move"] == reply["move"]


def test_a_time_limit_ends_a_search():
    stats = get_move(OPENING | {"limit": {"iterations": 10_000_000, "timeMs": 20}})["stats"]
    assert stats["cutShort"]
    assert 0 < stats["iterations"] < 10_000_000


def test_the_largest_requests_fit_in_64_megabytes_and_a_small_stack(driver):
    def filled(entry):
        return "[" + ",".join([entry] * (1_040_000 // (len(entry) + 1))) + "]"

    rounds = filled('{"plays":[' + ",".join(["{}"] * 10_000) + "]}")
    values = [filled("0"), filled("[]"), filled("[" * 190 + "]" * 190), "[" * 1_000_000]
    given = [f'{{"whot":{{"seat":{value}}}}}' for value in values]
    given += [f'{{"whist":{{"earlierRounds":{rounds}}}}}']
    given += [OPENING | {"extra": dict.fromkeys(map(str, range(70_000)), 0)}]
    _, errors = driver.run(given, under=["prlimit", f"--data={64 << 20}"])
    assert [error["code"] for error in errors] == ["invalid_argument"] * len(given)


IN_GERMAN = """
import locale
from tests.support.library import get_move
locale.setlocale(locale.LC_ALL, "de_DE.ISO-8859-1")
assert locale.localeconv()["decimal_point"] == ","
print(get_move({request})["candidates"])
"""


def test_a_locale_with_a_decimal_comma_changes_nothing(tmp_path):
    define = ["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE.ISO-8859-1"]
    subprocess.run(define, check=True)
    request = OPENING | {"strength": "42.5", "explain": True, "seed": 1}
    request |= {"limit": {"iterations": 300, "timeMs": 9000.5}}
    command = [sys.executable, "-c", IN_GERMAN.format(request=request)]
    environment = os.environ | {"LOCPATH": str(tmp_path)}
    printed = subprocess.check_output(command, cwd=ROOT, env=environment, text=True)
    assert "'value': 0." in printed
    assert printed.strip() == str(get_move(request)["candidates"])


def test_the_example_plays_a_whole_match(tmp_path):
    sources = [ROOT / "examples/c/whist.c", f"-I{DIST}", DIST / "libcardbots.a", "-lm"]
    subprocess.run(["cc", "-Wall", "-Werror", *sources, "-o", tmp_path / "whist"], check=True)
    lines = subprocess.check_output([tmp_path / "whist"], text=True).splitlines()
    rounds = [re.findall(r"bid (\d+), won (\d+)", line) for line in lines[:-4]]
    assert [sum(int(won) for _, won in each) for each in rounds] == [
        *range(10, 1, -1),
        *range(1, 11),
    ]
    scores = [
        sum(int(won) + 10 * (bid == won) for bid, won in seat) for seat in zip(*rounds, strict=True)
    ]
    assert [int(re.findall(r"\d+", line)[0]) for line in lines[-4:]] == scores
