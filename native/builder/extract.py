"""Cuts plain C out of what Cython writes: the types, and the functions that an entry reaches.

Those are `noexcept nogil`, so they need nothing of Python. The build stops if one ever does.
"""

import re

_SECTION = re.compile(r"/\* #### Code section: (\w+) ### \*/")
_TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|/\*.*?\*/""", re.DOTALL)
_INCLUDES = re.compile(r"/\* Early includes \*/\n(.*?)#ifdef _OPENMP", re.DOTALL)
_DECLARATION = re.compile(r"^\w[^\n]*?(?:;|\{\n.*?^\}[^\n]*;)$", re.DOTALL | re.MULTILINE)
_FUNCTION = re.compile(r"^(\w[^\n(]*?(\w+)\([^\n]*\)) \{\n.*?^\}$", re.DOTALL | re.MULTILINE)
_TEXT = re.compile(r"static const char (\w+)\[\] = .*")
_WORD = re.compile(r"\w+")
_OF_PYTHON = re.compile(r"\b(?:_*(?:Py|PY_|PYX_)|CYTHON_|__pyx_(?:v_[0-9]|obj|vtab|mstate))\w*")
_PLAIN_FORMS = {
    r"\bCYTHON_INLINE\b": "inline",
    r"\bCYTHON_(?:UNUSED |FALLTHROUGH\b)": "",
    r"\b(?:un)?likely\(": "(",
    r"\bPY_LONG_LONG\b": "long long",
    r"\bPy_ssize_t\b": "ptrdiff_t",
    r"\b__Pyx_pretend_to_initialize\(": "(void)(",
    # Cython allows for an error in `abs`, which has none.
    r"(= abs\(.*\);) if .* __PYX_ERR.*": r"\1",
    r".* __pyx_(?:c?lineno = 0|filename = NULL|gilstate_save);\n": "",
    r"  __pyx_L1_error:;\n(?:.*\n){1,3}  __Pyx_PyGILState_Release.*\n": "",
    r"\n\s*\n": "\n",
}


def plain_c(module: str, entry: str) -> str:
    parts = _SECTION.split(module)
    sections = {name: _plain(text) for name, text in zip(parts[1::2], parts[2::2], strict=True)}
    functions = {found[2]: found for found in _FUNCTION.finditer(sections["module_code"])}
    reached, waiting = set[str](), [entry]
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += functions.keys() & _WORD.findall(functions[name][0])
    kept = [found for name, found in functions.items() if name in reached]
    for found in kept:
        if needs := _OF_PYTHON.search(_TEXT_OR_COMMENT.sub("", found[0])):
            raise SystemExit(f"{found[2]} needs Python, as it uses {needs[0]}")
    types = _DECLARATION.findall(sections["numeric_typedefs"] + sections["type_declarations"])
    words = {word for found in kept for word in _WORD.findall(found[0])}
    texts = [each[0] for each in _TEXT.finditer(sections["string_decls"]) if each[1] in words]
    return "\n".join(
        [
            "#include <math.h>\n#include <stddef.h>\n#include <stdlib.h>\n#include <string.h>",
            _INCLUDES.findall(module)[0],
            *(each for each in types if not _OF_PYTHON.search(each)),
            *texts,
            *(f"{found[1]};" for found in kept),
            *(f"\n{found[0]}" for found in kept),
            "",
        ]
    )


def _plain(text: str) -> str:
    text = _TEXT_OR_COMMENT.sub(lambda found: found[1] or "", text)
    for pattern, plain in _PLAIN_FORMS.items():
        text = re.sub(pattern, plain, text)
    return text
