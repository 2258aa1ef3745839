"""The command that times the agents on fixed work."""

import json

from cardbots.cli import options


def bench(as_json: options.AsJson = False) -> None:
    """Decide fixed positions with every agent, and print a signature and the search rate."""
    from cardbots.agents.bench import run_bench
    from cardbots.ext.nn.processor import BUILD

    result = run_bench()
    rate = round(result.iterations / result.seconds)
    if as_json:
        figures = result._asdict() | {"kernel": BUILD, "iterationsPerSecond": rate}
        print(json.dumps(figures, indent=2))
        return
    print(f"Signature   {result.signature}")
    print(f"Kernel      {BUILD}")
    print(f"Decisions   {result.decisions:,} in {result.seconds:.2f} s")
    print(f"Iterations  {result.iterations:,}, at {rate:,} a second")
