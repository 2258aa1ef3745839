"""The bench's signature: a commit that changes it says why."""

import json
import subprocess
import sys

SIGNATURE = "12f790c61854fe2e"


def test_the_signature_is_the_committed_one():
    printed = subprocess.check_output([sys.executable, "-m", "cardbots", "bench", "--json"])
    assert json.loads(printed)["signature"] == SIGNATURE
