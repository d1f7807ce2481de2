from tests.conformance import Conformance, check_lines, walk
from woth_tui.ai.players import PLAYERS
from woth_tui.engine.dice import Stream
from woth_tui.game.view import Beat
from woth_tui.games.woth.rules.events import Tricked
from woth_tui.games.woth.rules.steps import Use
from woth_tui.games.woth.rules.tricks.kinds import TRICKS


class TestWoth(Conformance):
    game_id = "woth"
    variants = (
        {},
        {"deployment": "clock", "p1-faction": "yeti", "p2-faction": "flores"},
        {"deployment": "quarters", "tiebreak": "true"},
        {"deployment": "terrain-type", "p1-faction": "sasquatch"},
        {"deployment": "cards", "p2-faction": "neanderthal", "rules": "as-written"},
        {"deployment": "encounter", "events": "true"},
        {"deployment": "brawl"},
        {"deployment": "assault", "events": "true", "p1-faction": "skunk-ape"},
    )


TRICKSTERS = """
format = "woth-scenario"
version = 2
game = "woth"
name = "Tricksters"
terrain = { trees = ["C3-F6"] }
p1.at = ["J7-O9"]
p1.figures = [
    { kind = "chief", lives = 1, traits = { roar = 1, boulder = 1, curl = 1, shelled = 1 } },
    { hurt = 1, traits = { taunt = 1, gravel = 1, charge = 1, shed = 1 } },
    { lives = 1, traits = { lasso = 1, hurl = 1, shed = 1, gorges = 1 } },
    { traits = { roar = 1, gravel = 1, hurl = 1, preaches = 1 } },
]
p2.at = ["J14-O16"]
p2.figures = [
    { kind = "chief", lives = 1, traits = { taunt = 1, lasso = 1, curl = 1, broods = 1 } },
    { kind = "mammoth", traits = { tramples = 1, hurl = 1, shed = 1 } },
    { hurt = 2, traits = { boulder = 1, charge = 1, shed = 1, chills = 1 } },
    { traits = { roar = 1, gravel = 1, charge = 1 } },
]

[mission]
turns = 8
props = [{ name = "the egg", at = "L12", carried = true }]
p1.objectives = [{ kind = "carry", prop = "the egg", place = "home" }]
places = { home = ["A1-X1"] }
"""


class TestWothWithEveryTrickAndHabit(Conformance):
    game_id = "woth"
    variants = ({},)

    def new(self, home, options, seed, manual=True):
        home.root.mkdir(parents=True, exist_ok=True)
        path = home.root / "tricksters.toml"
        path.write_text(TRICKSTERS)
        return super().new(home, {"scenario": str(path)}, seed, manual)

    def test_every_trick_that_is_offered_can_be_previewed_and_told(self, home, options):
        done = set()
        for seed in range(2):
            match = self.new(home, options, seed, manual=False)
            for _ in walk(match, seed, sense=0.3):
                play = match.play
                for offer in match.game.presenter.offers(play):
                    if isinstance(offer.answer, Use) and offer.answer.trick not in done:
                        self.follow(match.game, play.copy(), offer.answer)
                        done.add(offer.answer.trick)
        assert done == set(TRICKS)

    def follow(self, game, play, answer):
        while True:
            self.check_choice(game, play, answer)
            before = play.pos
            play.choose(answer)
            if play.events:
                break
            answer = PLAYERS["normal"](game, play, Stream(0))
        assert isinstance(play.events[0], Tricked)
        assert game.presenter.recap([Beat(play.events[0], before, play.pos)], play.rules, 0)
        check_lines(game.tell(event, play.pos, play.rules).line for event in play.events)
