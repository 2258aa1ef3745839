import json
import re
import subprocess

from native.builder.paths import DIST, ROOT


def test_the_program_in_the_docs_prints_a_move(tmp_path):
    (program,) = re.findall(r"```c\n(.*?)```", (ROOT / "docs/native.md").read_text(), re.DOTALL)
    (tmp_path / "app.c").write_text(program)
    command = ["cc", "app.c", f"-I{DIST}", DIST / "libcardbots.a", "-lm", "-o", "app"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert "move" in json.loads(subprocess.check_output([tmp_path / "app"]))
