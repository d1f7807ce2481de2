"""Small forces, aftermaths and campaigns."""

from functools import cache

from msgspec.structs import replace

from woth_tui.aftermath.events import Noted
from woth_tui.aftermath.forces import Fighter, Force, Report
from woth_tui.aftermath.state import Aftermath, Road
from woth_tui.campaign.course import Terms
from woth_tui.campaign.definition import DEFINITION
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.journey import roads
from woth_tui.campaign.store import Campaign
from woth_tui.engine.play import Play
from woth_tui.match.record import Seat
from woth_tui.storage.content import Content, shipped

CONTENT = Content()
STORIES = {"woth": "fire", "deadwars": "crate", "hex": "crown"}
SHIPPED = sorted(path.stem for path in shipped("campaigns").glob("*.toml"))
RULES = {game: aftermath_game(game).referee.rules(CONTENT) for game in STORIES}
KINDS = {"woth": "hominid", "deadwars": "human", "hex": "foot"}
COMPUTER = (Seat("normal"), None)


@cache
def definition(name):
    return DEFINITION.load(shipped("campaigns") / f"{name}.toml")


def force(game, key, count=4, **changes):
    """Its leader is `KEY0`, and the rest are `KEY1` onward. `changes` gives a fighter's fields by its id."""
    fighters = [Fighter(f"{key}{n}", f"{key.upper()}{n}", KINDS[game], key) for n in range(count)]
    fighters[0] = replace(fighters[0], rank="leader", kind="leader" if game == "hex" else KINDS[game])
    if game == "hex":
        fighters += [Fighter(f"{key}-{n}", f"{key.upper()}-{n}", "leader", key, "officer") for n in (1, 2)]
    made = Force(key=key, name=f"Team {key.upper()}", kind=KINDS[game], size=count - 1, salt=0, enlisted=9)
    return made.having(replace(fighter, **changes.get(fighter.id, {})) for fighter in fighters)


def position(game, *performances, ours=None, theirs=None, winner=0, income=((), ()), **more):
    forces = ours or force(game, "a"), theirs or force(game, "b")
    more.setdefault("roads", (Road("on", "Onward", ""),))
    return Aftermath(number=1, name="Here", forces=forces, report=Report(winner, (2, 1), performances, income), **more)


def run_steps(game, steps, *performances, **more):
    """Just these steps of an aftermath."""
    return Play(RULES[game], position(game, *performances, **more), steps)


def who(play, fighter):
    return play.pos.forces[0].find(fighter) or play.pos.forces[1].find(fighter)


def traits(game, *keys):
    return {"traits": tuple(RULES[game].growth.traits[key] for key in keys)}


def has(play, fighter):
    return [trait.name for trait in who(play, fighter).traits]


def notes(play):
    return [f"{event.name} {event.text}" for event in play.events if isinstance(event, Noted)]


def start(home, name="fire", seed=1, **terms):
    return Campaign.create(home, definition(name), Terms(**terms), seed)


def play_off(match, until=lambda match: False):
    """Answer for everybody as `normal` would, and save only at the end."""
    path, match.file = match.file.path, None
    while match.play.question and not until(match):
        match.choose(match.game.evaluator.best(match.play), match.number)
    match.keep(path)
    return match


def play_stage(campaign):
    """A fork, a stop, a briefing, a battle or an aftermath."""
    if match := campaign.match():
        campaign.finish(play_off(match))
    elif campaign.roster.stage == "road":
        campaign.go(max(roads.open_roads(campaign.rules, campaign.roster), key=lambda road: road.worth).key)
    else:
        campaign.fight()
    return campaign


def play_to(campaign, stage, number=1):
    while (campaign.roster.stage, campaign.roster.number) != (stage, number) and campaign.roster.stage != "over":
        play_stage(campaign)
    return campaign
