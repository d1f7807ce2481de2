"""What is said of an ability, a faction or an event follows house rules."""

import pytest
from msgspec.structs import replace

from tests.games.hexbattle import field
from tests.games.woth import table
from tests.scripted import script
from woth_tui.engine.play import Play
from woth_tui.engine.values import Perk
from woth_tui.engine.wording import filled
from woth_tui.game.view import plain
from woth_tui.games.hexbattle.rules.abilities.base import Moment
from woth_tui.games.hexbattle.rules.windows import Window
from woth_tui.games.woth.rules.events import Foretold


def hex_rules(**numbers):
    return replace(field.RULES, battle=replace(field.RULES.battle, **numbers))


def said(play, answer):
    return " | ".join(map(plain, field.GAME.presenter.preview(play, play.answer_called(answer)).lines))


def test_only_known_names_are_filled_in():
    assert filled("Has {a:+}. Has {b}. Keeps {c} and {.", {"a": 2, "b": 0}) == "Has +2. Keeps {c} and {."


def test_every_shipped_blank_is_filled():
    council, woth = field.RULES.council, table.RULES
    rows = [*council.creatures.values(), *woth.factions.values(), *woth.events.values()]
    for text in [*map(field.RULES.ability_text, council.abilities), *(row.about for row in rows)]:
        assert text
        assert "{" not in text


@pytest.mark.parametrize(
    ("key", "when", "number", "words"),
    [
        ("lateral-deployment-move", "deployment", "surprise_dice", "Surprise"),
        ("retinue", "melee", "retinue_attacks", "extra Attacks"),
        ("push", "melee", "push_penalty", "on this turn's Break Test"),
        ("rally", "melee", "rally_recovery", "regains"),
    ],
)
def test_an_abilitys_preview_has_the_tables_number_or_no_promise(key, when, number, words):
    pos = field.lay_out("G5 foot", "G6 foot", [f"n G5 {key}"])
    plays = (
        Play(hex_rules(**{number: value}), pos, [Window(Moment(when), 0)], asking=field.EVERY_USE) for value in (0, 7)
    )
    zeroed, raised = (said(play, f"{key} warlord") for play in plays)
    assert words not in zeroed
    assert words in raised
    assert "7" in hex_rules(**{number: 7}).ability_text(key)


def test_no_ability_promises_surprise_when_there_is_none():
    rules = hex_rules(surprise_dice=0)
    assert not [key for key in rules.council.abilities if "Surprise" in rules.ability_text(key)]


@pytest.mark.parametrize("ground", ["forest", "rampart"])
def test_cover_is_described_as_the_tables_have_it(ground):
    pos = field.lay_out("G5 foot", "G8 foot", ground={"A1": ground})
    none, two = (
        field.GAME.presenter.describe(pos, hex_rules(**{f"{ground}_cover": n}), field.AT["A1"])[1] for n in (0, 2)
    )
    assert "saves" not in none
    assert "+2 to saves" in two


def test_a_leader_who_adds_nothing_and_risks_nothing_says_neither():
    rules = hex_rules(leader_attacks=0, leader_falls=0, leader_struck=0)
    play = script(field.phase(field.lay_out("G5 foot 2", "G6 foot", ["n G4"]), "movement", rules), "warlord")
    assert (said(play, "G5"), field.GAME.presenter.preview(play, field.AT["G5"]).warning) == (
        "Bolsters only this unit.",
        "",
    )


def test_factions_events_and_options_follow_the_tables(home):
    rules = table.RULES
    rules = replace(
        rules,
        numbers=replace(rules.numbers, target_score=20, brawlers=6),
        factions={"yeti": replace(rules.factions["yeti"], perks=(Perk("Avalanche", "scrap", 3),))},
        events=rules.events | {"6": replace(rules.events["6"], amount=-3)},
    )
    options = {option.key: option for option in table.GAME.referee.options(rules, home)}
    assert options["p1-faction"].about == {"yeti": "Avalanche: +3 in Scraps."}
    assert "reach 20" in options["tiebreak"].help
    assert options["deployment"].about["brawl"].startswith("6 Grunts")
    assert "Lobs take -3" in plain(table.GAME.tell(Foretold((3, 3)), table.table(aa="A1").pos, rules).line)
