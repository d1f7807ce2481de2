"""The sessions that are recorded, by the name of their transcript."""

from pathlib import Path

FOLDER = Path(__file__).parent / "transcripts"
ASIDES = ["look", "map", "hint", "rules"]


def game(name, seed, rival, *options, dice="auto", **bot):
    """The bot is p1. With `auto` it plays as `normal` does."""
    given = "".join(f" --option '{option}'" for option in options)
    return [(f"play {name} --seed {seed} --p2 {rival}{given} --dice {dice} --json", bot)]


def plain(name, autos):
    """The words of plain play, in set-up and after it."""
    return [(f"play {name} --seed 1 --save plain --plain", {"lines": ["auto"] * autos + ASIDES + ["resign"]})]


def campaign(definition, battles):
    return [
        f"campaign new {definition} --seed 1",
        ("campaign play --json", {"whim": 0.1, "battles": battles}),
        "campaign show --page roster --page chronicle --page graveyard",
    ]


PLAYTHROUGHS = {
    "woth-home": game("woth", 1, "normal"),
    "woth-clock": game("woth", 2, "random", "deployment=clock", "p1-faction=sasquatch", "p2-faction=yeti"),
    "woth-quarters": game("woth", 3, "normal", "deployment=quarters", "p1-faction=neanderthal", "events=true"),
    "woth-terrain-type": game("woth", 4, "easy", "deployment=terrain-type", "p2-faction=skunk-ape", "tiebreak=true"),
    "woth-cards": game("woth", 5, "normal", "deployment=cards", "p1-faction=flores", "p2-faction=sasquatch"),
    "woth-encounter": game("woth", 6, "random", "deployment=encounter", "p1-faction=skunk-ape", "events=true"),
    "woth-assault": game("woth", 7, "normal", "deployment=assault", "p1-faction=yeti", "p2-faction=flores"),
    "woth-brawl": game("woth", 8, "normal", "deployment=brawl", "p2-faction=neanderthal", "events=true"),
    "woth-real-dice": game("woth", 9, "normal", dice="manual", whim=0.6, answers=60),
    "woth-hard": game("woth", 10, "hard", whim=0, answers=8),
    "woth-plain": plain("woth", 2),
    "woth-campaign": campaign("fire", 3),
    "woth-expedition": campaign("woth-expedition", 3),
    "woth-league": campaign("woth-league --battles 2", 2),
    "deadwars-ruins": game("deadwars", 1, "normal", "table=ruins", "p1-warband=Iron Watch", "p2-warband=Grave Tide"),
    "deadwars-streets": game(
        "deadwars", 2, "normal", "table=streets", "p1-warband=Pale Hunt", "p2-warband=Scrap Rats", "aimed-shots=true"
    ),
    "deadwars-graveyard": game(
        "deadwars", 3, "random", "table=graveyard", "p1-warband=Deep Guard", "p2-warband=Skullsplitters"
    ),
    "deadwars-hard": game("deadwars", 4, "hard", "p1-warband=random", "p2-warband=random", whim=0, answers=3),
    "deadwars-plain": plain("deadwars", 1),
    "deadwars-campaign": campaign("crate", 2),
    "hex-generated": game("hex", 1, "normal", "p1-council=roman", "p2-council=norse"),
    "hex-large": game(
        "hex", 2, "random", "vp=6", "mercenaries=north-goblins", "p1-council=parthian", "p2-council=carthaginian"
    ),
    "hex-ford": game("hex", 3, "normal", "scenario=Ford of Crows", "p1-council=spartan", "p2-council=theban"),
    "hex-hard": game("hex", 4, "hard", "p1-council=none", "p2-council=saxon", whim=0, answers=5),
    "hex-plain": plain("hex", 2),
    "hex-campaign": campaign("crown", 2),
    "scenario-generated": [
        "scenario generate --seed 1",
        "scenario generate --seed 2 --vp 6 --option contested-terrain=true --option mercenary-costs=true",
        "scenario generate --seed 3 --option trades=false --option mercenaries=none",
    ],
    "scenario-steps": [("scenario steps --seed 4 --json", {"whim": 0.7})],
}
