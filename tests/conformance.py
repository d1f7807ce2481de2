"""What must hold for every game. A game joins by subclassing `Conformance` with its id and some option sets."""

import json
import re
from collections import Counter

import msgspec
import pytest
from rich.cells import cell_len

from woth_tui.ai.hints import hint_reason
from woth_tui.ai.players import PLAYERS
from woth_tui.engine.dice import Stream
from woth_tui.engine.odds import throws
from woth_tui.engine.questions import COMMANDS, Choice, Roll
from woth_tui.errors import IllegalAnswer, StaleAnswer
from woth_tui.game import view
from woth_tui.game.presenter import Presenter
from woth_tui.games.catalogue import find_game
from woth_tui.geometry.layout import Size
from woth_tui.match.match import Match
from woth_tui.match.record import Seat, Snapshot, encode, record_type
from woth_tui.match.trial import replay_entry
from woth_tui.text import fold

HUMANS = (Seat("human"), Seat("human"))
LONGEST = 60_000  # answers; no game comes near it
TONES = {*view.TEXT_TONES, *view.COUNTER_TONES, *view.GROUND_TONES, *view.MARK_TONES}
SCREEN_KEYS = set("hjklautimqnxrzLC:?., 12346789")


def some_answer(match, whim, sense=0.7):
    """Mostly sensible, so that games get somewhere; sometimes anything, so that they go everywhere."""
    if isinstance(match.play.question, Roll):
        return " ".join(map(str, whim.dice(match.play.question)))
    return match.play.text(PLAYERS["normal" if whim.random() < sense else "random"](match.game, match.play, whim))


def walk(match, seed, sense=0.7):
    """Yield the answer about to be given at each question, until the game ends."""
    whim = Stream(seed, "walk")
    for _ in range(LONGEST):
        if match.play.question is None:
            return
        answer = some_answer(match, whim, sense)
        yield answer
        match.answer(answer, match.number)
    pytest.fail("the game did not end")


def check_lines(lines):
    for spans in lines:
        for text, tone in spans:
            assert text.isprintable()
            assert set(tone.split()) <= TONES


def check_keys(offers):
    """A key has one meaning in a question: offers that share it are one deed, told apart by their cells."""
    for key in {offer.key for offer in offers} - {""}:
        assert len(key) == 1
        assert key == key.lower()
        assert key not in SCREEN_KEYS
        if len(sharing := [offer for offer in offers if offer.key == key]) > 1:
            assert len({offer.key_label for offer in sharing}) == 1
            assert sharing[0].key_label
            assert len({offer.cell for offer in sharing} - {None}) == len(sharing)


class Conformance:
    game_id: str
    variants = ({},)

    def pytest_generate_tests(self, metafunc):
        if "options" in metafunc.fixturenames:
            ids = [",".join(f"{k}={v}" for k, v in options.items()) or "default" for options in self.variants]
            metafunc.parametrize("options", self.variants, ids=ids)

    def new(self, home, options, seed, manual=True):
        return Match.new(find_game(self.game_id), home, HUMANS, options, seed, manual_dice=manual)

    def test_random_play_ends_and_every_question_has_answers(self, home, options):
        for seed in range(2):
            match = self.new(home, options, seed, manual=False)
            for count, _ in enumerate(walk(match, seed, sense=0)):
                assert len(match.options) >= 2
                if count % 10 == 0:
                    match.game.referee.check(match.play.pos, match.play.rules)
                    folded = {fold(option) for option in match.options}
                    assert len(folded) == len(match.options)
                    assert not folded & set(COMMANDS)
            assert match.play.result == match.events[-1]

    def test_a_twin_saved_and_loaded_at_every_question_stays_equal(self, home, options, tmp_path):
        match = self.new(home, options, 11)
        fields = {field.name: field.type for field in msgspec.structs.fields(record_type(match.game))}
        twin = match.play.copy()
        rules = msgspec.json.decode(msgspec.json.encode(twin.rules), type=fields["rules"])
        done = 1
        for count, _ in enumerate(walk(match, 11)):
            for entry in match.record.history[done:]:
                replay_entry(twin, entry)
                assert tuple(twin.events) == entry.events
            done = len(match.record.history)
            twin = msgspec.json.decode(msgspec.json.encode(Snapshot.of(twin)), type=fields["now"]).resume(rules)
            assert (Snapshot.of(twin), twin.question) == (Snapshot.of(match.play), match.play.question)
            if count % 150 == 7:
                self.check_file_round_trip(match, tmp_path)
        self.check_file_round_trip(match, tmp_path)

    def check_file_round_trip(self, match, folder):
        (folder / "twin.json").write_bytes(encode(match.record))
        assert encode(Match.open(folder / "twin.json").record) == encode(match.record)

    def test_a_wrong_answer_changes_nothing(self, home):
        match = self.new(home, self.variants[-1], 12)
        for count, answer in enumerate(walk(match, 12)):
            if count % 9:
                continue
            before = encode(match.record), Snapshot.of(match.play)
            for wrong in ("", "no such thing", "0", "Z99", "1 " * 300):
                if wrong not in match.options:
                    with pytest.raises(IllegalAnswer):
                        match.answer(wrong, match.number)
            with pytest.raises(StaleAnswer):
                match.answer(answer, match.number - 1)
            assert (encode(match.record), Snapshot.of(match.play)) == before

    def test_undo_never_crosses_a_roll_or_the_opponent(self, home):
        match, undone = self.new(home, self.variants[0], 13, manual=False), 0
        for count, _ in enumerate(walk(match, 13)):
            if count % 7:
                continue
            rolls, history, now = match.record.rolls, list(match.record.history), match.record.now
            numbers = [match.number]
            while match.can_undo():
                match.undo(match.number)
                numbers.append(match.number)
            taken_back = history[len(match.record.history) :]
            assert {entry.by for entry in taken_back} in (set(), {"p1"}, {"p2"})
            for entry in taken_back:
                match.answer(entry.answer, match.number)
                numbers.append(match.number)
            assert (match.record.rolls, match.record.history, match.record.now) == (rolls, history, now)
            assert numbers == sorted(set(numbers))
            undone += len(taken_back)
        assert undone

    def test_odds_sum_to_one_and_cover_every_throw(self, home, options):
        match, tried = self.new(home, options, 14), set()
        for answer in walk(match, 14):
            roll = match.play.question
            if not isinstance(roll, Roll) or (type(match.play.step), roll) in tried or roll.count > 8:
                continue
            tried.add((type(match.play.step), roll))
            assert match.prompt
            assert sum(chance for _, chance in throws(roll)) == 1
            stacks = []
            for dice in [tuple(map(int, answer.split())), *(dice for dice, _ in throws(roll))]:
                after = match.play.copy()
                after.roll(dice)
                stacks.append([type(step) for step in after.stack])
            assert stacks[0] in stacks[1:]
        assert tried

    def test_everything_can_be_shown(self, home, options):
        match = self.new(home, options, 15, manual=False)
        game, rules, seen = match.game, match.play.rules, set()
        headings = re.findall(r"^#+ (.+)$", home.content.text(f"{game.folder}/rulebook.md"), re.MULTILINE)
        for count, answer in enumerate(walk(match, 15)):
            check_keys(game.presenter.offers(match.play))
            if type(match.play.step) in seen and count % 25:
                continue
            seen.add(type(match.play.step))
            self.check_position(game, match.play.pos, rules)
            self.check_choice(game, match.play, match.play.answer_called(answer))
            assert match.prompt
            assert game.presenter.topic(match.play) in headings
        self.check_position(game, match.play.pos, rules)
        told = [game.tell(event, match.play.pos, rules).line for event in match.events]
        check_lines(told)
        assert all(told)
        assert len(game.presenter.story(match.events, match.play.pos, rules)) <= 10

    def check_position(self, game, pos, rules):
        for columns, rows in {scale.counter for scale in game.grid.scales}:
            tiles = game.presenter.tiles(pos, rules, Size(columns, rows))
            assert len(tiles) == len(game.grid.names)
            for tile in set(tiles.values()):
                assert len(tile.rows) <= rows
                assert all(len(view.plain(row)) <= columns and view.plain(row).isascii() for row in tile.rows)
                assert tile.ground in view.GROUND_TONES
                check_lines(tile.rows)
        for room in (Size(24, 5), Size(25, 8), Size(29, 8), Size(38, 14), Size(44, 14), Size(76, 21)):
            summary = game.presenter.summary(pos, rules, room)
            assert len(summary) <= room.rows
            assert all(cell_len(view.plain(spans)) <= room.columns for spans in summary)
            check_lines(summary)
        check_lines([spans for panel in game.presenter.panels(pos, rules) for spans in panel.lines])
        for side in (0, 1):
            threats = game.presenter.threats(pos, rules, side)
            assert [threat.harm for threat in threats] == sorted((threat.harm for threat in threats), reverse=True)
            check_lines(threat.line for threat in threats)
        assert all(game.presenter.describe(pos, rules, cell) for cell in range(0, len(game.grid.names), 5))
        assert game.presenter.look(pos, rules)
        assert json.loads(json.dumps(game.presenter.public(pos, rules)))

    def check_choice(self, game, play, answer):
        assert isinstance(play.question, Choice)
        before = Snapshot.of(play)
        offers, ranked = game.presenter.offers(play), game.evaluator.rank(play)
        assert Counter(offer.answer for offer in offers) == Counter(play.question.options)
        assert ranked[0] == game.evaluator.best(play)
        assert len(set(ranked)) == len(ranked)
        assert all(option in play.question.options for option in ranked)
        for option in {answer, ranked[0], offers[0].answer, offers[-1].answer}:
            check_lines(game.presenter.preview(play, option).lines)
            assert hint_reason(game, play, option) or type(game.presenter).account is Presenter.account
            shortcuts = game.presenter.shortcuts(play, option)
            keys = [shortcut.key for shortcut in shortcuts]
            assert len(set(keys)) == len(keys)
            assert not set(keys) & {*SCREEN_KEYS, *(offer.key for offer in offers)}
            assert all(each.plan(play) in (view.Ask.THE_PLAYER, *play.question.options) for each in shortcuts)
        assert game.presenter.routine(play) in (None, *play.question.options)
        assert Snapshot.of(play) == before
