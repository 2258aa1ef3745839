"""Describes the documented Python names and commands, and finds what a later release has broken."""

import dataclasses
import importlib
import inspect
import json
import re
from pathlib import Path

import typer.main
from pydantic.alias_generators import to_snake

from cardbots.cli import app

PACKAGES = ("cardbots.rules", "cardbots.agents", "cardbots.client", "cardbots.rl")
# These come from a roster or a game. Calling the class was never offered.
NOT_CONSTRUCTED = ("Agent",)
SPECIAL = ("__getitem__", "__contains__", "__iter__", "__len__", "__enter__", "__aenter__")


def describe():
    """A flat mapping from each name to what a caller may rely on."""
    surface = {}
    for package in PACKAGES:
        module = importlib.import_module(package)
        for name in module.__all__:
            surface |= _described(f"{package}.{name}", getattr(module, name))
    return surface | _commands("cardbots", typer.main.get_command(app))


def documented(surface, root):
    """The part that is named in the code of a release's docs and examples. Nothing else is kept."""
    paths = [root / "README.md", *root.glob("conformance/*.md"), *root.glob("docs/*.md")]
    pages = "".join(path.read_text("utf-8") for path in paths)
    code = re.findall(r"```.*?```|`.*?`", pages, re.S)
    code += [path.read_text("utf-8") for path in root.glob("examples/*.py")]
    words = {*re.findall(r"--[\w-]+|\w+", " ".join(code)), *SPECIAL}
    words |= set(map(to_snake, words))  # Options are listed as JSON spells them.

    def is_kept(parameter, facts):
        return parameter in words or parameter.startswith("argument ") or "default" not in facts

    kept = {}
    for name, entry in surface.items():
        if re.split(r"[. ]", name)[-1] in words:
            kept[name] = dict(entry)
            if "parameters" in entry:
                kept[name]["parameters"] = dict(
                    p for p in entry["parameters"].items() if is_kept(*p)
                )
    return kept


def as_text(surface):
    lines = [f" {json.dumps(name)}: {json.dumps(entry)}" for name, entry in surface.items()]
    return "{\n" + ",\n".join(lines) + "\n}"


def breaks(released, current):
    for name, old in released.items():
        if name not in current:
            yield f"{name} is gone"
            continue
        new = current[name]
        if not set(old.get("bases", ())) <= set(new.get("bases", ())):
            yield f"{name} has lost a base class"
        if old.get("tuple") != new.get("tuple"):
            yield f"{name} unpacks differently"
        if "parameters" in old:
            yield from _broken_parameters(name, old["parameters"], new.get("parameters", {}))


def _broken_parameters(name, old, new):
    for parameter, was in old.items():
        now = new.get(parameter)
        if now is None or any(now.get(fact) != value for fact, value in was.items()):
            yield f"{name}: {parameter} was {was}, and is {now}"
    for parameter in new.keys() - old.keys():
        if "default" not in new[parameter]:
            yield f"{name}: {parameter} is new, and has no default"


def _described(path, thing):
    if not inspect.isclass(thing):
        return {path: _signature(thing) if inspect.isroutine(thing) else {}}
    public = {n for package in PACKAGES for n in importlib.import_module(package).__all__}
    bases = [b for b in thing.__mro__[1:] if b.__name__ in public or b.__module__ == "builtins"]
    entry = {"bases": [base.__name__ for base in bases]}
    if thing.__name__ not in NOT_CONSTRUCTED:
        entry |= _signature(thing)
    if issubclass(thing, tuple):
        entry["tuple"] = list(thing._fields)
    fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
    inherited = {name for base in bases if base.__module__ == "builtins" for name in dir(base)}
    described = {path: entry}
    for name in sorted({*dir(thing), *(field.name for field in fields)} - inherited):
        if not name.startswith("_") or name in SPECIAL:
            member = getattr(thing, name, None)
            is_method = inspect.isroutine(member) and not hasattr(member, "attrname")
            described[f"{path}.{name}"] = _signature(member) if is_method else {}
    return described


def _signature(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # Compiled code, and the built-in exceptions.
        return {}
    described = {}
    for place, parameter in enumerate(parameters):
        facts = described[parameter.name] = {}
        if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD:
            facts["place"] = place
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            facts["keyword"] = True
        if parameter.default is not parameter.empty:
            # A default of ours may gain fields, so it is known by its type.
            is_ours = type(parameter.default).__module__.startswith("cardbots")
            facts["default"] = (
                type(parameter.default).__name__ if is_ours else repr(parameter.default)
            )
    return {"parameters": described}


def _commands(path, command):
    parameters = {}
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    for parameter in command.params:
        facts = {} if parameter.required else {"default": repr(parameter.default)}
        if parameter in arguments:
            parameters[f"argument {arguments.index(parameter) + 1}"] = facts
        else:
            parameters |= dict.fromkeys(parameter.opts, facts | {"is_flag": parameter.is_flag})
    described = {path: {"parameters": parameters}}
    for name, subcommand in getattr(command, "commands", {}).items():
        described |= _commands(f"{path} {name}", subcommand)
    return described


if __name__ == "__main__":
    print(as_text(documented(describe(), Path())))
