"""Counts the games of a run, whether it is a match or a tournament."""

from cardbots.arena.results.schema import GameResult, Header
from cardbots.arena.results.stored_games import Missing
from cardbots.arena.stats.match import MatchScore, MatchSummary
from cardbots.arena.stats.sprt import Sprt
from cardbots.arena.stats.tournament import TournamentScore, TournamentSummary


class Scoreboard:
    def __init__(self, header: Header, sprt: Sprt | None = None, anchor: str | None = None) -> None:
        self.ratings = TournamentScore(header, anchor)
        """A match has them too, for its HTML report."""
        self.score = MatchScore(header, sprt) if header.kind == "match" else self.ratings
        self.missing: Missing | None = None

    def add(self, result: GameResult) -> None:
        self.score.add(result)
        if self.ratings is not self.score:
            self.ratings.add(result)

    def summary(self) -> MatchSummary | TournamentSummary:
        return self.score.summary().model_copy(update={"missing": self.missing})
