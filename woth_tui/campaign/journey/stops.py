"""A stop as it is played: which encounter it turns out to be, and whom that is about."""

from collections.abc import Mapping

from msgspec.structs import replace

from woth_tui.aftermath.forces import Fighter, Force, Report
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.state import Aftermath, Play
from woth_tui.aftermath.stops.encounters import has_any
from woth_tui.aftermath.stops.tables import Encounter, Visit
from woth_tui.campaign.definition import fill
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.roster import Roster, seed_for
from woth_tui.engine.dice import Stream

BLANKS = ("who", "other")
QUIET = "Nothing happens here, which makes a change."
LABEL_LIMIT = 80


def candidates(rules: Progression, force: Force, scene: Encounter) -> list[Fighter]:
    """Those whom an encounter could be about."""
    rank = scene.who if scene.who in ("leader", "officer") else "ranker"
    able = [f for f in force.ranked(rank) if not scene.has or has_any(rules, f, scene.has)]
    match scene.who:
        case "injured":
            return [f for f in able if f.losses or any(trait.injury for trait in f.lasting_traits)]
        case "trickster":
            return [f for f in able if any(map(rules.is_trick, f.traits))]
        case "champion":
            return sorted(able, key=lambda f: (-f.kills, -f.experience))[:1]
        case "greenest":
            return sorted(able, key=lambda f: f.experience)[:1]
    return able


def drawn(rules: Progression, roster: Roster) -> str | None:
    """The encounter that the stop at hand draws, if it draws one. A sequel comes first, and none comes twice."""
    definition, seen = roster.definition, {visited.encounter for visited in roster.visits}
    stop = definition.stops[roster.at]
    if stop.scene or stop.kind != "encounter":
        return None
    land = definition.land.number if definition.land else None
    deck = Stream(int(roster.seed) if land is None else land, "encounters", roster.at).shuffled(definition.encounters)
    for key in sorted(deck, key=lambda key: definition.encounters[key].after is None):
        scene = definition.encounters[key]
        due = scene.after is None or scene.after in roster.trek.marks
        if key not in seen and due and candidates(rules, roster.force, scene):
            return key
    return None


def _spoken(scene: Encounter, names: Mapping[str, str]) -> Encounter:
    ways = (
        replace(
            way,
            label=fill(way.label, names)[:LABEL_LIMIT].strip(),
            then=replace(way.then, text=fill(way.then.text, names)[:3000]),
            otherwise=replace(way.otherwise, text=fill(way.otherwise.text, names)[:3000]),
        )
        for way in scene.choices
    )
    return replace(scene, text="", choices=tuple(ways))


def at_stop(rules: Progression, roster: Roster, key: str, scene: Encounter | None) -> Aftermath:
    stop, force = roster.definition.stops[key], roster.force
    visit = Visit(wares=stop.wares, stock=stop.stock, pursuer=roster.grudge.name)
    names, text, stream = roster.blanks(), stop.text, Stream(seed_for(roster, "stop"), "cast")
    if scene:
        who = stream.pick(candidates(rules, force, scene) or force.ranked("ranker") or force.fighters)
        other = stream.pick(force.without(who.id).ranked("ranker") or force.fighters)
        names |= {"who": who.name, "other": other.name}
        visit, text = replace(visit, scene=_spoken(scene, names), who=who.id), f"{text}\n\n{scene.text}"
    return Aftermath(
        number=len(roster.log),
        name=scene.name if scene else stop.name,
        forces=(force, force.having(())),
        report=Report(None, (0, 0), (), scored=False),
        travels=True,
        company=roster.definition.company is not None,
        strangers=True,
        visit=replace(visit, text=fill(text, names) or ("" if stop.kind == "market" else QUIET)),
        trek=roster.trek,
    )


def stop_play(rules: Progression, roster: Roster) -> Play:
    definition, key = roster.definition, drawn(rules, roster)
    scene = definition.encounters[key] if key else definition.stops[roster.at].scene
    return aftermath_game(rules.game).start(rules, at_stop(rules, roster, roster.at, scene))
