"""What each release's docs showed and what it stored, in a folder named for it.

To pin a new release: `python -m tests.released.surface > FOLDER/surface.json`,
`buf build proto --exclude-source-info -o FOLDER/api.binpb`, and one file of each new format.
"""

from pathlib import Path

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
FIRST = Path(__file__).parent / "0.1.0"
SECOND = Path(__file__).parent / "0.2.0"
