"""The Dart example, on the shared library. `make test-c` puts Dart on the PATH."""

import os
import re
import shutil
import subprocess

from native.builder.paths import DIST, ROOT

EXAMPLE = ROOT / "examples/dart"
ASKING = """
import 'dart:async';
import 'cardbots.dart';

Future<void> main() async {
  var ticks = 0;
  final timer = Timer.periodic(const Duration(milliseconds: 10), (_) => ticks++);
  const view = {'seat': 0, 'hand': ['whot', 'star-4'], 'handSizes': [2, 9], 'topCard': 'star-3'};
  const limit = {'iterations': 10000000, 'timeMs': 500};
  final reply = await getMove({'agent': 'ismcts', 'whot': view, 'limit': limit});
  timer.cancel();
  print([reply['stats']['cutShort'], ticks > 1]);
  try {
    await getMove({'agent': 'Ọlá', 'whot': view});
  } on CardbotsException catch (refusal) {
    print(refusal);
  }
}
"""


def dart(script):
    environment = os.environ | {"LD_LIBRARY_PATH": str(DIST)}
    printed = subprocess.check_output(["dart", script], env=environment, timeout=300)
    return printed.decode().splitlines()


def test_it_plays_whole_deals_with_no_warning():
    lines = dart(EXAMPLE / "whot.dart")
    assert len(lines) == 3, lines
    assert all(re.fullmatch(r"(hard|medium|easy) went out after \d+ turns\.", x) for x in lines)


def test_a_search_leaves_the_main_isolate_free_and_an_error_is_thrown(tmp_path):
    shutil.copy(EXAMPLE / "cardbots.dart", tmp_path)
    (tmp_path / "asking.dart").write_text(ASKING, "utf-8")
    searched, refused = dart(tmp_path / "asking.dart")
    assert searched == "[true, true]"
    assert refused.startswith('CardbotsException: there is no agent "Ọlá"')
