"""Words and figures that the terminal and the HTML report share."""

from collections.abc import Iterator, Mapping, Sequence

from cardbots.arena.errors import printable
from cardbots.arena.results.stored_games import Missing
from cardbots.arena.stats.intervals import Estimate
from cardbots.arena.stats.match import MatchSummary, SprtReport
from cardbots.arena.stats.tallies import AgentReport, Summary
from cardbots.arena.stats.tournament import Rating, TournamentSummary
from cardbots.rules.errors import counted

FORFEIT_POLICY = "A random legal move was played in place of each forfeited one."
_MOST_GAPS_NAMED = 10


def figure(value: float, unit: str, digits: int = 1) -> str:
    return f"{value:.{digits}f}%" if unit == "percent" else f"{value:+z.{digits}f}"


def interval(estimate: Estimate, unit: str, digits: int = 1) -> str:
    return " to ".join(figure(end, unit, digits) for end in estimate.ci95)


def milliseconds(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}" if value >= 0.1 else f"{value:.3f}"


def title(summary: Summary) -> str:
    if summary.kind == "tournament":
        return f"A tournament of {len(summary.agents)} agents"
    agent, opponent = summary.agents
    copies = "" if summary.players == 2 else f"{summary.players - 1} x "
    return f"{agent.name} against {copies}{opponent.name}"


def conditions(summary: Summary) -> list[str]:
    games = counted(summary.games, "game") + (" a pairing" if summary.kind == "tournament" else "")
    views = ", from bare snapshots" if summary.snapshots else ""
    seeds = ", ".join(map(str, (summary.seed, *(summary.other_seeds or ()))))
    seeds = f"seeds {seeds}" if summary.other_seeds else f"seed {seeds}"
    return [
        summary.table + views,
        f"{games}, each played in {summary.rotations} seatings; {seeds}",
        *missing_games(summary.missing, name_seeds=bool(summary.other_seeds)),
    ]


def missing_games(missing: Missing | None, *, name_seeds: bool = False) -> Iterator[str]:
    if not missing:
        return
    gaps = [
        f"{gap.first}"
        + f" to {gap.last}" * (gap.last > gap.first)
        + f" of seed {gap.seed}" * name_seeds
        for gap in missing.gaps[:_MOST_GAPS_NAMED]
    ]
    numbers = ", ".join(gaps) + " and more" * (len(missing.gaps) > len(gaps))
    which = (
        f"Game {numbers} is" if missing.games == 1 else f"{missing.games:,} games ({numbers}) are"
    )
    yield f"{which} missing. The command that made the file plays what it lacks."
    if missing.left_out:
        others = counted(missing.left_out, "other game")
        yield f"That leaves out {others} on the same cards, which every pairing must play."


def measure_name(summary: MatchSummary) -> str:
    return "Points a match above the other seats" if summary.unit == "points" else "Games won"


def conclusion(summary: MatchSummary) -> str:
    agent, opponent = (agent.name for agent in summary.agents)
    if summary.sprt:
        return _sequential_conclusion(summary.sprt, agent, opponent, summary.unit)
    low, high = summary.ci95
    if low <= summary.even <= high:
        return "Too close to call: the interval includes even."
    return f"{agent} is {'stronger' if low > summary.even else 'weaker'} than {opponent}."


def _sequential_conclusion(sprt: SprtReport, agent: str, opponent: str, unit: str) -> str:
    margin = f"{sprt.margin:g} {'percentage ' if unit == 'percent' else ''}points"
    return {
        "stronger": f"Sequential test: {agent} is stronger than {opponent}.",
        "not stronger": f"Sequential test: {agent} is not stronger than {opponent} by {margin}.",
        "undecided": "Sequential test: undecided. It needs more games.",
    }[sprt.verdict]


def rating_interval(rating: Rating, summary: TournamentSummary) -> str:
    return "anchor" if rating.name == summary.anchor else interval(rating, "elo", 0)


def rating_scale(summary: TournamentSummary) -> str:
    zero = summary.anchor or "The average agent"
    return f"Elo: a lead of 100 finishes above the other agent 64% of the time. {zero} is 0."


def agent_figures(agent: AgentReport) -> dict[str, str]:
    """By column heading."""
    columns = {
        "Points a match": (agent.points_per_match, "{:.1f}"),
        "Exact bids": (agent.exact_bid_rate, "{:.1f}%"),
        "Deals won": (agent.deal_win_rate, "{:.1f}%"),
        "Penalty a deal": (agent.penalty_points_per_deal, "{:.1f}"),
    }
    return {
        **{
            name: form.format(value) for name, (value, form) in columns.items() if value is not None
        },
        "ms a move": milliseconds(agent.ms_per_move),
        "Forfeits": f"{sum(agent.forfeits.values()):,}",
    }


_STYLE_COLUMNS = {
    "mean_bid": ("Mean bid", "{:.2f}"),
    "over_bid_rate": ("Bid too high", "{:.1f}%"),
    "under_bid_rate": ("Bid too low", "{:.1f}%"),
    "throw_high_rate": ("Throws high", "{:.0f}%"),
    "higher_of_equals_rate": ("Higher of equals", "{:.0f}%"),
    "take_last_rate": ("Wins when last", "{:.0f}%"),
    "needed_trump_rate": ("Trumps in need", "{:.0f}%"),
    "needless_trump_rate": ("Trumps with bid made", "{:.0f}%"),
    "draw_by_choice_rate": ("Draws by choice", "{:.1f}%"),
    "largest_hand": ("Largest hand", "{}"),
    "pick_defence_rate": ("Picks defended", "{:.1f}%"),
    "unheld_call_rate": ("Unheld calls", "{:.1f}%"),
}


def styles(agents: Sequence[AgentReport]) -> list[list[str]]:
    """A table's headings, then a row for each agent. It is empty if no agent has a figure."""
    columns = [["Style", *(agent.name for agent in agents)]]
    for name, (heading, form) in _STYLE_COLUMNS.items():
        values = [getattr(agent.style, name, None) for agent in agents]
        if any(value is not None for value in values):
            columns.append([heading, *("-" if v is None else form.format(v) for v in values)])
    return list(map(list, zip(*columns, strict=True))) if len(columns) > 1 else []


def pace(summary: Summary) -> str | None:
    if not (deals := summary.pace):
        return None
    return (
        f"Pace: the median deal took {deals.median_turns:g} turns; {deals.max_turns_reached:,} of "
        f"{deals.deals:,} deals ({deals.max_turns_rate:.2f}%) reached maxTurns."
    )


def forfeits(summary: Summary) -> list[str]:
    notes = [
        f"{agent.name} forfeited {sum(agent.forfeits.values()):,} of {agent.moves:,} moves "
        f"({', '.join(f'{fault}: {n:,}' for fault, n in agent.forfeits.items() if n)}). "
        f"The first was in {agent.first_forfeit}"
        for agent in summary.agents
        if agent.first_forfeit
    ]
    return [*notes, FORFEIT_POLICY] if notes else []


def match_figures(summary: MatchSummary) -> list[tuple[str, Estimate, str, str]]:
    """Each figure's name, estimate and unit, and what even would be."""
    fair_share = f"{100 / summary.players:.3g}%"
    if summary.unit == "percent":
        return [(measure_name(summary), summary, "percent", fair_share)]
    return [
        (measure_name(summary), summary, "points", "0"),
        ("Matches won", summary.wins, "percent", fair_share),
    ]


def settings(values: Mapping[str, object]) -> str:
    return ", ".join(f"{key} {setting(value)}" for key, value in values.items())


def setting(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return printable(f"{value:g}" if isinstance(value, float) else str(value)) or '""'
