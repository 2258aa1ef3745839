import argparse
import importlib

SPEED = ["search", "engine", "kernels", "arena", "service", "overload", "wasm", "library"]
STRENGTH = [
    "best_response",
    "calibration",
    "habits",
    "hints",
    "pace",
    "regret",
    "review",
    "strength",
    "study",
]
NAMES = [*SPEED, *STRENGTH, "rules", "lenient"]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Run on a quiet machine.")
parser.add_argument(
    "names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)}; default: the first {len(SPEED)}"
)
parser.add_argument("--quick", action="store_true", help="only see that they run")
arguments = parser.parse_args()
for name in arguments.names:
    if name not in NAMES:
        parser.error(f"there is no benchmark {name!r}")
for name in arguments.names or SPEED:
    print(f"\n## {name}\n", flush=True)
    importlib.import_module(f"benchmarks.{name}").run(arguments.quick)
