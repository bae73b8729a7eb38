"""A stored tournament at one instant."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from sqlalchemy import Connection, select

from nardi.arena.clock import Control
from nardi.arena.errors import Refused, Trouble
from nardi.arena.identifiers import checked
from nardi.arena.tournaments import knockout, round_robin
from nardi.arena.tournaments.shapes import Meeting, Pairing, Result, Standing
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import RuleSet
from nardi.store import schema

Status: TypeAlias = Literal["registering", "running", "finished", "cancelled"]
Seeding: TypeAlias = Literal["rating", "lot", "entry"]


class System(Protocol):
    MOST_ENTRANTS: int

    def pairings(
        self, seeds: Sequence[int], meetings: Mapping[str, Meeting], *, consolation: bool
    ) -> list[Pairing]: ...

    def standings(self, seeds: Sequence[int], paired: Sequence[Pairing]) -> list[Standing]: ...


SYSTEMS: dict[str, System] = {"knockout": knockout, "round_robin": round_robin}


@dataclass(frozen=True)
class Plan:
    rules: RuleSet
    system: str = "knockout"
    lengths: Sequence[int] = (5,)
    """By round; the last holds for the rest."""
    final_length: int | None = None
    consolation_length: int | None = None
    """None for no consolation."""
    seeding: Seeding = "rating"
    rated: bool = False
    clock: Control | None = None
    """None for a club night, on real boards."""

    def length_of(self, pairing: Pairing) -> int:
        if pairing.bracket == "consolation" and self.consolation_length:
            return self.consolation_length
        if pairing.final and self.final_length:
            return self.final_length
        return self.lengths[min(pairing.round, len(self.lengths)) - 1]

    def record(self) -> dict[str, Any]:
        return vars(self) | {
            "rules": {"game": self.rules.game.name, "options": self.rules.options()},
            "clock": self.clock and asdict(self.clock),
        }

    @classmethod
    def read(cls, record: Mapping[str, Any]) -> "Plan":
        rules = rule_set(record["rules"]["game"], **record["rules"]["options"])
        return cls(**{**record, "rules": rules, "clock": record["clock"] and Control(**record["clock"])})


class Entrant(NamedTuple):
    number: int
    player: str | None
    """None for one whom the director added by name."""
    name: str | None
    seed: int | None
    withdrawn: bool


@dataclass(frozen=True)
class Tournament:
    id: str
    title: str
    director: str
    status: Status
    plan: Plan
    entrants: Mapping[int, Entrant]
    meetings: Mapping[str, Meeting]

    @property
    def system(self) -> System:
        return SYSTEMS[self.plan.system]

    @property
    def seeds(self) -> list[int]:
        """Empty until the draw."""
        drawn = sorted((entrant.seed, number) for number, entrant in self.entrants.items() if entrant.seed)
        return [number for _, number in drawn]

    @cached_property
    def pairings(self) -> list[Pairing]:
        consolation = self.plan.consolation_length is not None
        return self.system.pairings(self.seeds, self.meetings, consolation=consolation) if self.seeds else []

    @cached_property
    def standings(self) -> list[Standing]:
        return self.system.standings(self.seeds, self.pairings)

    @property
    def champion(self) -> int | None:
        """Nobody, where the best are level, as when both finalists have withdrawn."""
        best = [standing.entrant for standing in self.standings if standing.rank == 1]
        return (
            best[0]
            if len(best) == 1 and all(pairing.winner != "pending" for pairing in self.pairings)
            else None
        )


def load(connection: Connection, tournament_id: str) -> Tournament:
    checked(tournament_id, Trouble.NO_TOURNAMENT)
    row = connection.execute(select(schema.tournaments).filter_by(id=tournament_id)).first()
    if row is None:
        raise Refused(Trouble.NO_TOURNAMENT)
    entered = select(*(schema.entrants.c[name] for name in Entrant._fields)).filter_by(
        tournament=tournament_id
    )
    entrants = {each.number: Entrant(*each) for each in connection.execute(entered.order_by("number"))}
    meetings = {
        each.key: Meeting(each.first, each.second, each.match_id, each.result and Result(*each.result))
        for each in connection.execute(select(schema.pairings).filter_by(tournament=tournament_id))
    }
    return Tournament(row.id, row.title, row.director, row.status, Plan.read(row.plan), entrants, meetings)
