"""Checks what is asked of an environment, and makes it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from cardbots.rl._opponents import seated
from cardbots.rules import CardbotsError, Rules, RulesError
from cardbots.rules.errors import shown
from cardbots.rules.registry import game_named
from cardbots.rules.table import TableSetup

if TYPE_CHECKING:
    from pettingzoo import AECEnv

    from cardbots.rl._spec import Observation


def env(
    game: str,
    rules: Rules | Mapping[str, object] | None = None,
    players: int | None = None,
    *,
    opponents: object = None,
    render_mode: str | None = None,
) -> "AECEnv[str, Observation, Any]":
    """A PettingZoo AEC environment, in which an episode is a match.

    `opponents` is an agent for every seat but 0, or a mapping from seats to agents.
    """
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper

        from cardbots.rl._environment import Environment
    except ModuleNotFoundError as error:
        raise CardbotsError(
            f"an environment needs the rl extra ({error.name} is missing): "
            "in the cardbots folder, run pip install '.[rl]'"
        ) from None
    table = TableSetup.of(game, _options(game, rules), players)
    return OrderEnforcingWrapper(Environment(table, seated(opponents, table.players), render_mode))


def _options(game: str, rules: object) -> Mapping[str, object]:
    kind = game_named(game).rules
    if isinstance(rules, kind):
        return rules.options()
    if rules is None:
        return {}
    if isinstance(rules, Mapping) and all(isinstance(key, str) for key in rules):
        return rules
    wanted = f'a {kind.__name__}, or options such as {{"preset": "standard"}}'
    raise RulesError("rules", f"must be {wanted}, not {shown(rules)}")
