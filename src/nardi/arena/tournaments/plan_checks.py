"""Refuses a plan that contradicts itself."""

from nardi.arena.tournaments import groups, swiss
from nardi.arena.tournaments.systems import SYSTEMS
from nardi.arena.tournaments.tournament import TournamentPlan
from nardi.rules import referee
from nardi.rules.errors import InvalidInput, quoted, whole_number

MOST_LOSSES = 5
MOST_GROUPS = 64
MOST_QUALIFIERS = {"swiss": 64, "groups": 8}

_OPTIONS_OF = {
    "consolation_length": ("knockout",),
    "rounds": ("swiss",),
    "most_losses": ("swiss",),
    "groups": ("groups",),
    "qualifiers": ("swiss", "groups"),
}


def check_plan(plan: TournamentPlan) -> None:
    if plan.system not in SYSTEMS:
        raise InvalidInput(f"the systems are {', '.join(SYSTEMS)}, not {quoted(plan.system)}")
    for length in (*plan.lengths, plan.final_length, plan.consolation_length):
        if length is not None:
            referee.start_match(plan.rules, length)
    for option, systems in _OPTIONS_OF.items():
        if getattr(plan, option) is not None and plan.system not in systems:
            raise InvalidInput(f"{option} is only for the system {' or '.join(systems)}")
    if plan.system == "swiss" and plan.rounds is None and plan.most_losses is None:
        raise InvalidInput("a Swiss needs rounds or most_losses")
    if plan.system == "groups" and None in (plan.groups, plan.qualifiers):
        raise InvalidInput("groups need their number, and how many qualifiers each has")
    for option, least, most in (
        ("rounds", 1, swiss.MOST_ROUNDS),
        ("most_losses", 1, MOST_LOSSES),
        ("groups", 2, MOST_GROUPS),
        ("qualifiers", 1 if plan.groups else 2, MOST_QUALIFIERS.get(plan.system, 0)),
    ):
        if (value := getattr(plan, option)) is not None:
            whole_number(option, value, least, most)
    if (plan.system == "league") != (plan.ends_ms is not None):
        raise InvalidInput("a league has a time at which it ends, and no other system has")
    if plan.starts_ms is not None and plan.ends_ms is not None and plan.ends_ms <= plan.starts_ms:
        raise InvalidInput("a league must end after it starts")


def most_entrants(plan: TournamentPlan) -> int:
    most = SYSTEMS[plan.system].MOST_ENTRANTS
    return min(most, plan.groups * groups.LARGEST_GROUP) if plan.groups else most


def fewest_entrants(plan: TournamentPlan) -> int:
    return 2 * (plan.groups or 1)
