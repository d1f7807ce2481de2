"""Standing orders: what each does, and that a game by turns changes hands once a turn."""

import pytest

from tests.benchmarks.hands import count, play_out, start
from tests.hilltop.game import GAME as HILLTOP
from tests.hilltop.rules import Pick
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Choice
from woth_tui.engine.steps import Step
from woth_tui.game.reactions import ANY_REACTION, ASK
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.windows import LeaderAbility, Window
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.hits import Block, Dodge, Thrown
from woth_tui.games.woth.rules.state import change, tribe
from woth_tui.games.woth.rules.steps import Decline
from woth_tui.geometry.square import gap2
from woth_tui.lobby.orders import remember_orders, usual_orders
from woth_tui.match.match import Match
from woth_tui.match.table.orders import reaction_to, standing_answer

WOTH, HEX = find_game("woth"), find_game("hex")
COUNCILS = {"p1-council": "roman", "p2-council": "spartan"}
BATTLES = [
    ("woth", {"events": "true"}),
    ("woth", {"mission": "carry"}),
    ("deadwars", {}),
    ("deadwars", {"mission": "hold"}),
    ("hex", COUNCILS),
    ("hex", {"mission": "slay"}),
]


def out_of_turn(asked):
    return [each for each in asked if each.active == 1 - each.player]


def answers(match):
    return [(entry.by, entry.answer) for entry in match.record.history]


def ordered(game, play, **orders):
    """The answer when only the player who is asked has these orders."""
    both = [{kind.key: ASK.key for kind in game.referee.reactions}] * 2
    both[play.choice.player] = orders
    return standing_answer(game, play, both)


@pytest.mark.parametrize(("game_id", "options"), BATTLES, ids=str)
def test_a_game_changes_hands_once_a_turn_and_is_played_as_normal_would(home, game_id, options):
    live, by_turns = (start(find_game(game_id), home, options, 2, by_turns) for by_turns in (False, True))
    without, with_orders = play_out(live), play_out(by_turns)
    assert out_of_turn(with_orders) == []
    assert 2 < count(with_orders).play <= count(without).turns
    assert count(with_orders).set_up <= min(count(without).set_up, 3)
    assert answers(by_turns) == answers(live)
    if game_id != "deadwars":  # which has no reactions
        assert count(without).play > count(without).turns


@pytest.mark.parametrize(("game_id", "options"), [BATTLES[0], BATTLES[4]], ids=str)
def test_every_reaction_has_a_kind_whose_every_order_gives_an_option(home, game_id, options):
    game = find_game(game_id)
    match, met = start(game, home, options, 2, False), set()
    while (play := match.play).question:
        if kind := reaction_to(game, play):
            assert kind in game.referee.reactions
            met.add(kind.key)
            for order in kind.orders:
                assert order is ASK or order.answer(play) in (None, *play.choice.options)
        match.choose(game.evaluator.best(play), match.number)
    assert len(met) >= 3


def test_ask_me_stops_the_game_for_that_kind_and_that_player_alone(home):
    match, stopped = start(HEX, home, COUNCILS, 2, True), set()
    match.set_orders(1, {"bolster": "ask"})
    while (play := match.play).question:
        if play.pos.round and match.player != play.pos.active:
            stopped.add((match.player, reaction_to(HEX, play).key))
        match.choose(HEX.evaluator.best(play), match.number)
    assert stopped == {(1, "bolster")}


@pytest.mark.parametrize("deployment", ["home", "clock", "quarters", "terrain-type", "encounter", "brawl"])
def test_figures_that_dice_place_are_placed_without_asking(home, deployment):
    assert start(WOTH, home, {"deployment": deployment}, 1, True).play.pos.turn == 1


@pytest.mark.parametrize(
    ("game_id", "options"),
    [("woth", {"deployment": "cards"}), ("woth", {"deployment": "assault"}), ("deadwars", {}), ("hex", {})],
    ids=str,
)
def test_a_free_set_up_is_left_to_the_players(home, game_id, options):
    match = start(find_game(game_id), home, options, 1, True)
    assert match.unplayed


@pytest.mark.parametrize("game_id", GAMES)
def test_orders_fit_the_smallest_window_and_can_be_told_apart(game_id):
    kinds = find_game(game_id).referee.reactions
    assert ANY_REACTION not in kinds
    assert len({kind.key for kind in kinds}) == len(kinds)
    for kind in kinds:
        assert len({order.key for order in kind.orders}) == len({order.label for order in kind.orders}) > 1
        assert len(kind.label) <= 19
        assert max(len(order.label) for order in kind.orders) <= 21


# W.O.T.H's orders


@pytest.fixture
def struck(home):
    """A game at its first turn, a figure of the side whose turn it is not, and its attacker."""
    play = start(WOTH, home, {}, 1, True).play
    return play, tribe(play.pos, 1 - play.pos.active)[0], tribe(play.pos, play.pos.active)[0]


def at(play, step):
    return Play(play.rules, play.pos, [step])


@pytest.mark.parametrize(
    ("order", "full", "gains"),
    [
        ("take", "", "blocker"),
        ("take", "attacker", "blocker"),
        ("take", "blocker", "neither"),
        ("burst", "attacker", "attacker"),
        ("burst", "", "blocker"),
        ("burst", "blocker", "neither"),
        ("neither", "", "neither"),
    ],
)
def test_block(struck, order, full, gains):
    play, who, by = struck
    named = {"blocker": who, "attacker": by, "neither": Decline.NEITHER}
    if full:
        change(play, named[full], blood=limit(play.rules, play.pos.figures[named[full]]))
    assert ordered(WOTH, at(play, Block(who, by)), block=order) == named[gains]


def test_dodge_and_throw(struck):
    play, who, by = struck
    dodge = at(play, Dodge(who))

    def room(cell):
        return min(gap2(cell, play.pos.figures[enemy].cell) for enemy in tribe(play.pos, play.pos.active))

    farthest = max(room(cell) for cell in dodge.choice.options if cell is not Decline.STAY)
    assert room(ordered(WOTH, dodge, dodge="away")) == farthest > room(play.pos.figures[who].cell)
    assert ordered(WOTH, dodge, dodge="stay") is Decline.STAY
    assert ordered(WOTH, at(play, Thrown(by, who)), throw="stay") is Decline.STAY


def test_a_reaction_in_ones_own_turn_is_always_asked(struck):
    play, who, by = struck
    assert ordered(WOTH, at(play, Block(by, who)), block="neither") is None


@pytest.mark.parametrize("orders", [{}, {"dodge": "retired"}, {"dodge": "take"}, {"parry": "ask"}])
def test_an_unknown_order_is_the_default(struck, orders):
    play, who, _ = struck
    dodge = at(play, Dodge(who))
    assert ordered(WOTH, dodge, **orders) == WOTH.evaluator.best(dodge)


# The hex battle's


def test_bolster_and_abilities(home):
    match, met = start(HEX, home, COUNCILS, 2, False), set()
    while (play := match.play).question:
        kind = reaction_to(HEX, play)
        if kind and not kind.set_up and isinstance(play.step, Window):
            assert isinstance(ordered(HEX, play, **{kind.key: "always"}), LeaderAbility)
            assert ordered(HEX, play, **{kind.key: "never"}) is Word.PASS
            met.add(kind.key)
            if kind.key == "bolster":
                led = play.pos.leader_of(play.step.moment.unit) is not None
                assert isinstance(ordered(HEX, play, bolster="led"), LeaderAbility) == led
                met.add(f"led: {led}")
        match.choose(HEX.evaluator.best(play), match.number)
    assert met >= {"bolster", "abilities", "led: True", "led: False"}


# A game that says nothing of reactions


class Jeer(Step, frozen=True):
    def ask(self, play):
        return Choice(1 - play.pos.active, (play.pos.flag, 0))


def test_a_fourth_game_is_played_by_turns_and_its_reactions_are_answered(home):
    match = start(HILLTOP, home, {}, 1, True)
    assert ordered(HILLTOP, at(match.play, Pick(1))) is None
    assert ordered(HILLTOP, at(match.play, Jeer())) == match.play.pos.flag
    assert ordered(HILLTOP, at(match.play, Jeer()), any="ask") is None
    hands = count(play_out(match))
    assert hands.play == hands.turns - 1 > 0


# Keeping them


def test_orders_are_obeyed_after_a_save_is_opened_again(home):
    match = start(WOTH, home, {}, 2, True)
    match.keep_in(home)
    for side in (0, 1):
        match.set_orders(side, {"block": "ask", "dodge": "ask", "gone": "since"})
    assert out_of_turn(play_out(Match.open(match.file.path)))


def test_a_home_remembers_each_games_orders(home):
    assert usual_orders(home, "woth") == {}
    remember_orders(home, "woth", {"dodge": "stay"})
    remember_orders(home, "hex", {"hold-back": "ask"})
    assert (usual_orders(home, "woth"), usual_orders(home, "hex")) == ({"dodge": "stay"}, {"hold-back": "ask"})


def test_a_damaged_file_of_orders_means_the_defaults_and_is_replaced(home):
    remember_orders(home, "woth", {"dodge": "stay"})
    (home.root / "orders.json").write_text("{")
    assert usual_orders(home, "woth") == {}
    remember_orders(home, "woth", {"dodge": "away"})
    assert usual_orders(home, "woth") == {"dodge": "away"}
