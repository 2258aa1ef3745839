"""The core's faults and their words stand in different files, so they are held together here."""

import re
from pathlib import Path

from cardbots.rules.faults import CAUSES, REMEDIES

CORE = Path(__file__).parents[2] / "ext/cardbots/ext"
CODE = r'"([a-z]+(?:-[a-z]+)+|hook|rebuilt)"'


def test_every_fault_has_words_and_all_words_have_a_fault():
    sources = [path.read_text("utf-8") for path in CORE.glob("*/*.px[di]")]
    checks = [text for text in sources if "Fault*" in text]
    codes = {code for text in checks for code in re.findall(CODE, re.sub("#.*", "", text))}
    codes |= {"whist-suit-missing", "whot-suit-missing"}  # Only Python can give None for a suit.
    assert codes == CAUSES.keys() | REMEDIES.keys()
