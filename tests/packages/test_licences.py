"""LICENSES.txt has the terms of each work that the package holds."""

import re
import tarfile

from tests.support.package import built

WORKS = (
    *("Pyodide", "hiwire", "error-stack-parser", "stackframe", "MiniLZ4"),
    *("emscripten", "musl", "compiler-rt", "libcxx", "libcxxabi", "libunwind"),
    *("python", "bzip2", "libexpat", "libffi", "libmpdec", "libzlib", "mimalloc", "HACL*"),
    *("Mersenne", "SipHash", "dtoa", "cfuhash", "uvloop", "UUencode", "WIDE", "Unbounded"),
    *("Unicode", "protobuf", "utf8_range", "googleapis-common-protos", "fzstd", "nanotar", "pbf"),
    "yyjson",
)


def test_each_work_has_its_terms():
    with tarfile.open(built("cardbots-*.tgz")) as package:
        text = package.extractfile("package/LICENSES.txt").read().decode()
    sections = re.split(r"^={80}\n(.+)\n={80}$", text, flags=re.MULTILINE)
    terms = dict(zip(sections[1::2], sections[2::2], strict=True))
    named = {word for title in terms for word in re.findall(r"[\w*-]+", title)}
    assert set(WORKS) - named == set()
    assert [title for title in terms if not re.search("(?i)permi(ssion|t)", terms[title])] == []
