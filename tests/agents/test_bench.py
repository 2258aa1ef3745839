"""The bench's signature: a commit that changes it says why."""

import json
import subprocess
import sys

SIGNATURE = "446cd80521f55a1e"


def test_the_signature_is_the_committed_one():
    printed = subprocess.check_output([sys.executable, "-m", "cardbots", "bench", "--json"])
    assert json.loads(printed)["signature"] == SIGNATURE
