"""Making a scenario's recruits into figures."""

from collections.abc import Collection, Iterable
from itertools import chain, count
from string import ascii_lowercase

from msgspec.structs import replace

from woth_tui.engine.values import Perk, bonus
from woth_tui.errors import UserError
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.habits import HABITS
from woth_tui.games.woth.rules.state import Figure
from woth_tui.games.woth.rules.tables import STATS, Rules
from woth_tui.games.woth.rules.tricks.kinds import TRICKS
from woth_tui.scenarios.rules.mission import Mission, Recruit
from woth_tui.text import fold, pick

PERKS = (*STATS, *TRICKS, *HABITS)
TRAITS = (*STATS, "crippled", "blinded", *TRICKS, *HABITS)
STRONGEST = 5  # trait, either way


def kinds(rules: Rules) -> dict[str, str]:
    return {"grunt": "Grunt", "chief": "Chief"} | {key: beast.name for key, beast in rules.beasts.items()}


def check_recruit(rules: Rules, recruit: Recruit) -> None:
    pick(recruit.kind or "grunt", kinds(rules), "kind")
    if recruit.kit or recruit.facing:
        raise UserError(f"figures in W.O.T.H have no {'kit' if recruit.kit else 'facing'}")
    for trait, value in recruit.traits.items():
        pick(trait, TRAITS, "trait")
        if abs(value) > STRONGEST:
            raise UserError(f"the trait {trait} must be from -{STRONGEST} to {STRONGEST}, not {value}")


def figure_of(rules: Rules, recruit: Recruit, figure_id: str, name: str, side: int, perks: tuple[Perk, ...]) -> Figure:
    """Not yet on the table. `perks` are its faction's, which a beast does not share."""
    check_recruit(rules, recruit)
    kind, traits = fold(recruit.kind or "grunt"), {fold(trait): value for trait, value in recruit.traits.items()}
    beast = rules.beasts.get(kind)
    own = tuple(Perk("Trait", stat, value) for stat, value in traits.items() if stat in PERKS and value)
    lives = recruit.lives + (beast.lives if beast else 0)
    return Figure(
        figure_id,
        name,
        side,
        chief=kind == "chief",
        blood=recruit.hurt,
        crippled=traits.get("crippled", 0) > 0,
        blinded=beast is not None or traits.get("blinded", 0) > 0,
        perks=(beast.perks if beast else perks) + own,
        beast=beast.name if beast else "",
        boss=lives > 0,
        lives=lives,
    )


def promised_names(mission: Mission | None) -> list[str]:
    """The names that a mission has given to figures of its own, which nobody else may take."""
    arrivals = chain(mission.figures, *(trigger.bring for trigger in mission.triggers)) if mission else ()
    return [arrival.name for arrival in arrivals if arrival.name]


def name_for(rules: Rules, recruit: Recruit, taken: Iterable[str]) -> str:
    if recruit.name:
        return recruit.name
    beast, used = rules.beasts.get(fold(recruit.kind or "")), {fold(name) for name in taken}
    names, stem = ([beast.name], beast.name[:30]) if beast else (rules.names.figures, "Ug")
    return next(name for name in chain(names, (f"{stem} {n}" for n in count(2))) if fold(name) not in used)


def readied(rules: Rules, figure: Figure, label: str, taken: Collection[str]) -> Figure:
    """With its starting Blood and this label, or for a Chief one that is made from it and not `taken`."""
    if figure.chief:
        label = next((f"@{letter}" for letter in label + ascii_lowercase if f"@{letter}" not in taken), label)
    blood = min(max(figure.blood + bonus(figure.perks, "blood"), 0), limit(rules, figure))
    return replace(figure, label=label, blood=blood)
