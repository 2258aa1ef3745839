"""Words and prints what `cardbots tune` found."""

from collections.abc import Iterator, Mapping

from cardbots.arena.report import wording
from cardbots.arena.tune.search_space import Range
from cardbots.arena.tune.summary import TARGET_TOLERANCE, TuningSummary
from cardbots.cli import arena_display as display
from cardbots.rules.errors import counted


def range_notes(space: Mapping[str, Range]) -> Iterator[str]:
    for name, span in space.items():
        if span.original is not None and not span.holds_original:
            yield (
                f"The agent's own {name}, {span.original:g}, is outside the range {span.low:g} to "
                f"{span.high:g}. The search starts from {span.nearest(span.original):g}, and its "
                "winner is still compared with the agent as it is."
            )


def title(summary: TuningSummary) -> str:
    aim = "" if summary.target is None else f" to win {summary.target:g}%"
    return f"{summary.agent}, tuned{aim} against {', '.join(summary.opponents)} ({summary.table})"


def verdict(summary: TuningSummary) -> str:
    opening = f"{'Confirmed' if summary.confirmed else 'Not confirmed'}: on "
    opening += counted(summary.confirm_games, "fresh game")
    if rate := summary.win_rate:
        return (
            f"{opening} it won {rate.mean:.1f}% (95% interval {wording.interval(rate, 'percent')}"
            f"), which {'is' if summary.confirmed else 'may not be'} within {TARGET_TOLERANCE} "
            "points of the target."
        )
    unit = "points a match" if summary.unit == "points" else "percentage points"
    return (
        f"{opening} its gain was {summary.gain.mean:+z.1f} {unit} "
        f"(95% interval {wording.interval(summary.gain, 'points')})."
    )


def print_summary(summary: TuningSummary) -> None:
    out = display.console()
    out.print(title(summary), style="bold")
    out.print(f"{counted(len(summary.trials), 'trial')}; seed {summary.seed}\n")
    rows = [
        [
            key + " (original out of range)" * (key in summary.out_of_range),
            wording.setting(summary.original_settings.get(key, "unknown")),
            wording.setting(value),
        ]
        for key, value in summary.settings.items()
    ]
    means = (summary.original_mean, summary.tuned_mean)
    rows.append(["Result on fresh games", *(wording.figure(mean, summary.unit) for mean in means)])
    out.print(display.grid(["", "Original", "Tuned"], rows), "")
    if summary.forfeits:
        out.print(f"Outside agents forfeited {summary.forfeits:,} moves.", style="yellow")
    low, high = (end(trial.mean for trial in summary.trials) for end in (min, max))
    if summary.target is not None and not low <= summary.target <= high:
        reach = f"The trials won from {low:.1f}% to {high:.1f}%"
        out.print(f"{reach}, so the target may be out of these settings' reach.", style="yellow")
    out.print(verdict(summary), style="bold")
