"""The built-in agents of one game, as Cython that fills in a `Strategy`, and their weights as C."""

from collections.abc import Iterable, Iterator, Mapping

from cardbots.agents import Roster
from cardbots.agents.overrides import built_in_strategy
from cardbots.agents.personalities import PERSONALITIES, style
from cardbots.agents.registry import SPECS
from cardbots.agents.settings import METHODS
from cardbots.agents.weights_file import RIVAL, Weights, layout_for, shipped_weights
from cardbots.ext.nn.network import in_shorts

# By NumPy's name for a type: its name in C, and in `memoryview.cast`.
_TYPES = {"|i1": ("int8_t", "b"), "<i2": ("int16_t", "h"), "<f4": ("float", "f")}
_NUMBERS_PER_LINE = 32


def agents_loader(game: str) -> str:
    lines = ["from cardbots.ext.nn.network cimport Layers"]
    lines += ["from cardbots.ext.search.dial cimport dial_iterations, dial_setting, dial_time_ms"]
    lines += [f'\ncdef extern from "{game}_tables.h":', "    const char* GAME"]
    lines += [f"    const double* NOTCH_{name}" for name in _columns(game)]
    lines += [f"    const Layers {_network(game, role)}" for role in shipped_weights(game).layers]
    for signature, body in {
        "load_agent(Strategy* strategy, int place)": _cases(
            _agent(game, agent.name) for agent in Roster()
        ),
        "set_personality(Strategy* strategy, int place)": _cases(
            _assignments(game, style(SPECS[game].styles, name)) for name in PERSONALITIES
        ),
        "set_strength(Strategy* strategy, double strength)": _dial(game),
    }.items():
        lines += [f"\ncdef void {signature} noexcept nogil:", *(f"    {line}" for line in body)]
    return "\n".join(lines) + "\n"


def tables_header(game: str) -> str:
    lines = ['#include "nn/shape.h"', f'#define GAME "{game}"']
    for name, column in _columns(game).items():
        lines.append(f"static const double NOTCH_{name}[] = {{{', '.join(map(repr, column))}}};")
    lines += [
        f"extern const cb_layers {_network(game, role)};" for role in shipped_weights(game).layers
    ]
    return "\n".join(lines) + "\n"


def weights_source(game: str) -> str:
    lines = ['#include "nn/shape.h"']
    for role, layers in shipped_weights(game).layers.items():
        for name, layout in layout_for(game, role).items():
            array = _array(f"{role}_{name}", layout.dtype, layers[name])
            if name == "second":
                shorts = _array(f"{role}_{name}", "<i2", in_shorts(layers[name]))
                array = ["#if CB_SECOND_IN_SHORTS", *shorts, "#else", *array, "#endif"]
            lines += array
        members = ", ".join(f".{name} = {role}_{name}" for name in layers)
        lines.append(f"const cb_layers {_network(game, role)} = {{{members}}};")
    return "\n".join(lines) + "\n"


def _array(name: str, dtype: str, data: bytes) -> list[str]:
    held, code = _TYPES[dtype]
    numbers = memoryview(data).cast(code).tolist()  # type: ignore[call-overload]
    words = [f"{each:.8e}f" if code == "f" else str(each) for each in numbers]
    starts = range(0, len(words), _NUMBERS_PER_LINE)
    rows = (",".join(words[start : start + _NUMBERS_PER_LINE]) + "," for start in starts)
    return [f"static _Alignas(64) const {held} {name}[] = {{", *rows, "};"]


def _network(game: str, role: str) -> str:
    return f"cardbots_{game}_{role}"


def _columns(game: str) -> dict[str, list[float]]:
    notches = SPECS[game].notches
    columns = {name: [notch[name] for notch in notches.values()] for name in notches[0]}
    return {"strength": list(notches)} | columns


def _cases(bodies: Iterable[Iterable[str]]) -> Iterator[str]:
    for place, body in enumerate(bodies):
        yield f"if place == {place}:"
        yield from (f"    {line}" for line in [*body] or ["pass"])


def _assignments(game: str, values: Mapping[str, object]) -> Iterator[str]:
    """For those settings that the compiled code has a field for."""
    for part, fields in built_in_strategy("random", game).compiled.parts().items():
        yield from (f"strategy.{part}.{name} = {values[name]}" for name in fields if name in values)


def _agent(game: str, name: str) -> Iterator[str]:
    strategy = built_in_strategy(name, game)
    yield f"strategy.method = {METHODS.index(strategy.settings.method)}"
    yield from _assignments(game, vars(strategy.settings))
    yield f"strategy.knowledge = Knowledge({_knowledge(game, strategy.weights)})"


def _knowledge(game: str, weights: Weights) -> str:
    held = {role: f"&{_network(game, role)}" for role in weights.layers}
    policy, value = held.get("policy", "NULL"), held.get("value", "NULL")
    return f"{policy}, {value}, {held.get(RIVAL, policy)}, {weights.temperature}"


def _dial(game: str) -> Iterator[str]:
    def between(name: str) -> str:
        return f"NOTCH_strength, NOTCH_{name}, {len(SPECS[game].notches)}, strength"

    yield f"cdef int iterations = dial_iterations({between('iterations')})"
    values = {name: f"dial_setting({between(name)})" for name in _columns(game)}
    own = {
        "strength": "strength",
        "iterations": "iterations",
        "time_ms": "dial_time_ms(iterations)",
    }
    yield from _assignments(game, values | own)
