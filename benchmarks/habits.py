"""The agents' habits in Whist, beside those of people.

The people's figures are from 2,294 card choices in public records of Oh Hell, played among one
small circle of practised players with five or six seats. Each agent plays Oh Hell for five, against
`easy`. docs/arena.md says what each habit counts.
"""

import sys

from benchmarks.strength import LEVELS, Arena

TABLE = ("whist", "--rules", "oh-hell", "--players", "5")
GAMES = 8
PEOPLE = {
    "throwHighRate": ("Bid made, cannot win the trick: throws the highest card", 90),
    "higherOfEqualsRate": ("Bid made: plays the higher of two cards that play alike", 85),
    "takeLastRate": ("Needs a trick, last to play, can win it: wins it", 73),
    "neededTrumpRate": ("Needs a trick, void, can win with a trump: trumps", 73),
    "needlessTrumpRate": ("Bid made: trumps by choice", 2),
}


def run(quick: bool) -> None:
    arena = Arena(scale=0.01 if quick else 1)
    agents = ["beginner"] if quick else [*LEVELS, "heuristic", "random"]
    styles = [arena.match(TABLE, agent, "easy", GAMES)["agents"][0]["style"] for agent in agents]
    print("| Habit | People |", *(f"`{agent}` |" for agent in agents))
    print("|---" * (len(agents) + 2) + "|")
    for rate, (habit, people) in PEOPLE.items():
        print(f"| {habit} | {people}% |", *(f"{style[rate]:.0f}% |" for style in styles))


if __name__ == "__main__":
    run("--quick" in sys.argv)
