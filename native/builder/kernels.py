"""The builds of each game's search: a C file for each, and their lists for games.c and CMake."""

from cardbots.ext.nn.builds import BUILDS, gnu_flags, msvc_flags
from cardbots.rules.registry import GAMES
from native.builder.paths import Files


def kernel_files(other_sources: list[str]) -> Files:
    files = {f"{game}_search_{build}.c": _source(game, build) for game in GAMES for build in BUILDS}
    sources = " ".join(f"generated/{name}" for name in other_sources)
    cmake = [f"target_sources(cardbots_static PRIVATE {sources})"]
    for name, build in BUILDS.items():
        gnu, msvc = (";".join(flags(name)[1:]) for flags in (gnu_flags, msvc_flags))
        cmake.append(f'add_kernel({name} "{build.family}" "{gnu}" "{msvc}")')
    return files | {"builds.h": _table(), "sources.cmake": "\n".join(cmake) + "\n"}


def _suits(build: str) -> str:
    """One pass of Apple's compiler may be for either family."""
    family = BUILDS[build].family
    return f"defined(CARDBOTS_{family.upper()})" if family else "1"


def _source(game: str, build: str) -> str:
    return (
        f"#define {gnu_flags(build)[0].removeprefix('-D')}\n"
        f'#include "base/target.h"\n'
        f"#if {_suits(build)}\n"
        f"#define search_entry cardbots_{game}_{build}\n"
        f'#include "{game}_search.h"\n'
        f"#endif\n"
    )


def _table() -> str:
    answers = [f"cardbots_{game}_answer" for game in GAMES]
    searches = {build: [f"cardbots_{game}_{build}" for game in GAMES] for build in BUILDS}
    most_needs = max(len(build.needs) for build in BUILDS.values())
    lines = [
        f'#define GAMES "{" or ".join(GAMES)}"',
        f"Answer {', '.join(answers)};",
        *(f"Search {', '.join(names)};" for names in searches.values()),
        f"static Answer *const ANSWERS[] = {{{', '.join(answers)}}};",
        "typedef struct {",
        f"    const char *name, *needs[{most_needs + 1}];",
        f"    Kernel searches[{len(GAMES)}];",
        "} Build;",
        "static const Build BUILDS[] = {",
    ]
    for name, build in BUILDS.items():
        needs = ", ".join([*(f'"{needed}"' for needed in build.needs), "NULL"])
        lines += [
            f"#if defined(CARDBOTS_HOLDS_{name}) && {_suits(name)}",
            f'    {{"{name}", {{{needs}}}, {{{", ".join(searches[name])}}}}},',
            "#endif",
        ]
    lines += ["};", "static int game_of(const GetMoveRequestMessage *request) {"]
    lines += [f"    if (request->{game}) return {place};" for place, game in enumerate(GAMES)]
    return "\n".join([*lines, "    return -1;", "}", ""])
