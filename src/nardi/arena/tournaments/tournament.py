"""A stored tournament at one instant."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, select

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked_id
from nardi.arena.matches.clock import TimeControl
from nardi.arena.tournaments.pairings import Attendance, Bracket, Pairing, Result, StoredPairing
from nardi.arena.tournaments.standings import Standing, all_decided
from nardi.arena.tournaments.systems import SYSTEMS, System
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import RuleSet
from nardi.store import schema

TournamentStatus: TypeAlias = Literal["registering", "running", "finished", "cancelled"]
Seeding: TypeAlias = Literal["rating", "lot", "entry"]
ATTENDED = "attended"
"""The key, in a stored plan, of the list of the entrants who have come to a table."""
LAST_NUMBER = "last_number"
"""The key, in a stored plan, of the highest number that an entrant has had, once one has been removed."""


@dataclass(frozen=True)
class TournamentPlan:
    rules: RuleSet
    system: str = "knockout"
    lengths: Sequence[int] = (5,)
    """By round; the last holds for the rest."""
    final_length: int | None = None
    consolation_length: int | None = None
    """None for no consolation."""
    seeding: Seeding = "rating"
    rated: bool = False
    clock: TimeControl | None = None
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
    def read(cls, record: Mapping[str, Any]) -> "TournamentPlan":
        rules = rule_set(record["rules"]["game"], **record["rules"]["options"])
        return cls(**{**record, "rules": rules, "clock": record["clock"] and TimeControl(**record["clock"])})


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
    status: TournamentStatus
    plan: TournamentPlan
    entrants: Mapping[int, Entrant]
    stored_pairings: Mapping[str, StoredPairing]
    attended: frozenset[int] = frozenset()
    last_number: int = 0
    """No entrant's number is used twice, so a repeated request to remove one cannot remove another."""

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
        if not self.seeds:
            return []
        paired = self.system.pairings(self.seeds, self.stored_pairings, consolation=consolation)
        return [replace(pairing, length=self.plan.length_of(pairing)) for pairing in paired]

    @property
    def attendance(self) -> Attendance:
        withdrawn = frozenset(number for number, entrant in self.entrants.items() if entrant.withdrawn)
        return Attendance(withdrawn, self.attended)

    @cached_property
    def standings(self) -> list[Standing]:
        return self.system.standings(self.seeds, self.pairings, self.attendance)

    @property
    def champion(self) -> int | None:
        return self.winner_of("main")

    @property
    def champion_player(self) -> str | None:
        """The player whose profile shows the trophy."""
        champion = self.champion
        return self.entrants[champion].player if champion else None

    def winner_of(self, bracket: Bracket) -> int | None:
        """Return None until the whole tournament is over, and where nobody has earned the title."""
        if not (self.pairings and all_decided(self.pairings)):
            return None
        return self.system.winner(self.seeds, self.pairings, self.attendance, bracket)

    def obsolete_pairings(self, stored_pairings: Mapping[str, StoredPairing]) -> dict[str, StoredPairing]:
        """Return the stored pairings that would no longer be in the draw if these replaced them all."""
        in_draw = {
            pairing.key
            for pairing in replace(self, stored_pairings=stored_pairings).pairings
            if pairing.stored
        }
        return {key: stored for key, stored in self.stored_pairings.items() if key not in in_draw}


def load_tournament(connection: Connection, tournament_id: str) -> Tournament:
    checked_id(tournament_id, ErrorCode.NO_TOURNAMENT)
    row = connection.execute(select(schema.tournaments).filter_by(id=tournament_id)).first()
    if row is None:
        raise Refused(ErrorCode.NO_TOURNAMENT)
    entered = select(*(schema.entrants.c[name] for name in Entrant._fields)).filter_by(
        tournament=tournament_id
    )
    entrants = {each.number: Entrant(*each) for each in connection.execute(entered.order_by("number"))}
    stored_pairings = {
        each.key: StoredPairing(
            each.first, each.second, each.match_id, each.result and Result.read(each.result)
        )
        for each in connection.execute(select(schema.pairings).filter_by(tournament=tournament_id))
    }
    record = dict(row.plan)
    attended = frozenset(record.pop(ATTENDED, ()))
    last_number = max([record.pop(LAST_NUMBER, 0), *entrants])
    return Tournament(
        row.id,
        row.title,
        row.director,
        row.status,
        TournamentPlan.read(record),
        entrants,
        stored_pairings,
        attended,
        last_number,
    )
