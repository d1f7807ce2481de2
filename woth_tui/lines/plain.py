"""Play in plain words: no escape codes, no drawing unless asked for, and everything a screen reader needs."""

from woth_tui.ai.hints import all_level, hints, likewise
from woth_tui.engine.events import Event
from woth_tui.engine.questions import Choice
from woth_tui.errors import UserError
from woth_tui.game.picture import sketch
from woth_tui.game.view import Offer, plain
from woth_tui.lines.session import Session
from woth_tui.match.answers import read_choice
from woth_tui.match.match import TRIES_AGAIN
from woth_tui.storage.rulebook import MISSIONS, sections
from woth_tui.text import fold, percent, pick

HELP = """Type one of the options, or:
  look          the whole position in words
  look CELL     what is in one cell
  mission       what wins, what loses, and how it stands
  map           the board, drawn in letters
  threats       what each enemy could do next
  options       every option, however many
  odds OPTION   what an option would do, with its odds
  hint          the best answers, and why
  auto          let the computer choose for you until this phase ends, or throw these dice
  undo, back    take back your last choice, if no dice were rolled since
  rules [TOPIC] the rule for this question, or for a topic
  save NAME     keep a copy of the game under that name
  quit          leave; the game is saved after every answer"""
RESIGN = "  resign        give up"
WITHDRAW = """  withdraw      leave the battle, and its prize; resign does the same
  odds withdraw who would get away, and what it would cost"""
ROW = 100  # characters in which an option that is not on a board is told on one line
LISTED = 14  # options described in full; `options` lists them all
RECAP = 6


def _in_sentences(text: str, labels: list[str], details: list[str]) -> str:
    """An option that has much to say has a line for each thing."""
    sentences = [part if part.endswith((".", "!", "?")) else f"{part}." for part in (*labels, *details)]
    if len(row := " ".join((f"{text}:", *sentences))) <= ROW:
        return row if sentences else text
    return "\n      ".join((" ".join((f"{text}:", *labels)), *sentences[len(labels) :]))


class PlainSession(Session):
    warned = ""

    def begin(self, resumed: bool) -> None:
        match = self.match
        players = match.record.summary.players if self.contested else match.names[0]
        rules = ", with the rules as written" if match.play.rules.as_written else ""
        self.say(f"{match.game.title}{rules}: {players}. Type help for the commands.")
        if resumed:
            for event in match.events[-RECAP:]:
                self.say(plain(match.game.tell(event, match.play.pos, match.play.rules).line))

    def opening(self) -> None:
        self.brief()
        if self.match.withdrawal and self.match.play.question:
            self.say("If it goes badly, type withdraw. To see what that would cost, type odds withdraw.")

    def brief(self) -> bool:
        """Says whether there is a mission to tell of."""
        match, play = self.match, self.match.play
        people = [side for side, seat in enumerate(match.record.seats) if seat.kind == "human"]
        card = match.game.presenter.briefing(play.pos, play.rules, people[0] if len(people) == 1 else None)
        if card:
            self.say(*(plain(spans) for spans in card.lines if spans))
        return card is not None

    def progress(self) -> None:
        play = self.match.play
        if lines := self.match.game.presenter.standings(play.pos, play.rules):
            self.say(*map(plain, lines))

    def happened(self, event: Event, text: str) -> None:
        self.say(text)

    def ended(self, kept: str) -> None:
        match = self.match
        if kept:
            self.say(kept)
        for spans in match.game.presenter.ending(match.play.pos, match.play.rules):
            self.say(plain(spans))
        for what, *figures in match.game.presenter.story(match.events, match.play.pos, match.play.rules):
            self.say(f"{what}: " + "; ".join(f"{name} {n}" for name, n in zip(match.names, figures, strict=True)))

    def report(self, problem: str) -> None:
        match = self.match
        if problem:
            self.say(problem)
        if match.trouble and match.trouble != self.warned:
            self.say(self.home.without_paths(match.trouble))
        self.warned = match.trouble
        if match.play.question is None:
            return
        self.say("", f"{match.names[match.player]}: {match.prompt}")
        if isinstance(match.play.question, Choice):
            self.list_options(LISTED)
        else:
            self.say(f"Type the dice, from 1 to {len(match.options)}, or auto to have them thrown.")

    def refuse(self, problem: str) -> None:
        self.say(problem)

    def leave(self) -> None:
        match = self.match
        if match.trouble:
            self.say(self.home.without_paths(match.trouble.removesuffix(TRIES_AGAIN)))
        elif match.file and match.file.path.parent == self.home.saves:
            self.say(f'Saved. Carry on with: woth resume "{match.file.path.stem}" --plain')
        else:
            self.say("Saved.")

    def list_options(self, most: int) -> None:
        """The suggested answers first. A mass of cells is given by name alone."""
        game, play = self.match.game, self.match.play
        ranked = game.evaluator.rank(play)
        offers = sorted(
            game.presenter.offers(play), key=lambda o: ranked.index(o.answer) if o.answer in ranked else len(ranked)
        )
        major = [offer for offer in offers if not offer.minor or offer.answer in ranked[:3]][:most]
        self.say(*(f"  {self.described(offer)}" for offer in major))
        if rest := [play.text(offer.answer) for offer in offers if offer not in major]:
            many = most == LISTED and len(rest) > LISTED
            self.say(f"  and {len(rest)} more: type options to list them." if many else f"  also: {', '.join(rest)}")

    def described(self, offer: Offer) -> str:
        game, play = self.match.game, self.match.play
        preview = game.presenter.preview(play, offer.answer)
        text = play.text(offer.answer)
        parts = [offer.label] if fold(offer.label) != fold(text) else []
        if not game.grid:
            return _in_sentences(text, parts, [plain(spans) for spans in preview.lines])
        if offer.cell is not None:
            actor = next((cell for cell, mark in preview.marks.items() if mark.tone == "actor"), offer.cell)
            place = [] if game.grid.names[offer.cell] in text else [f"at {game.grid.names[offer.cell]}"]
            parts += place + ([game.grid.way(actor, offer.cell)] if actor != offer.cell else [])
        parts += [" ".join(preview.brief.split())] if preview.brief else []
        parts += [" ".join(plain(spans).split()) for spans in preview.lines]
        parts += [f"threat: {plain(spans)}" for spans in preview.threats]
        parts += [f"warning: {preview.warning}"] if preview.warning else []
        return f"{text}: {'; '.join(parts)}" if parts else text

    def aside(self, text: str) -> bool:
        match, (word, _, rest) = self.match, text.partition(" ")
        game, play = match.game, match.play
        choosing = isinstance(play.question, Choice)
        match fold(word):
            case "":
                self.report("")
            case "help" | "?":
                self.say(HELP)
                if self.contested:
                    self.say(WITHDRAW if match.withdrawal else RESIGN)
            case "look" if rest and game.grid:
                cell = game.grid.index[pick(rest, game.grid.names, "cell")]
                self.say(*game.presenter.describe(play.pos, play.rules, cell))
            case "look":
                status = game.referee.status(play.pos, play.rules)
                self.say(f"{status.turn_word} {status.turn}, {status.phase}." if status.turn else f"{status.phase}.")
                self.say(*game.presenter.look(play.pos, play.rules))
                self.brief()
                self.progress()
            case "mission":
                if not self.brief():
                    self.say("This battle has no mission: it is won as the game's own rules say.")
                self.progress()
            case "map" if match.chart:
                self.say(*match.chart())
            case "map" if game.grid:
                self.say(*sketch(game.grid, game.presenter.tiles(play.pos, play.rules, game.grid.scales[0].counter)))
                keys = (panel for panel in game.presenter.panels(play.pos, play.rules) if panel.title == "Key")
                self.say(*(plain(spans) for key in keys for spans in key.lines))
            case "threats":
                self.threats()
            case "options" if choosing:
                self.list_options(len(match.options))
            case "odds" if match.withdrawal and fold(rest) == "withdraw":
                self.say(*match.withdrawal(match))
            case "odds" if choosing:
                answer = read_choice(game, play, rest)
                self.say(self.described(game.presenter.offer(play, answer)))
            case "hint" if choosing:
                self.hint()
            case "rules":
                book = sections(self.home.content, game.folder, play.rules.as_written)
                if game.presenter.briefing(play.pos, play.rules, None):
                    book = sections(self.home.content, MISSIONS) | book
                heading = pick(rest, book, "topic") if rest else game.presenter.topic(play)
                self.say(heading, book[heading].replace("*", "").replace("`", ""))
            case "save":
                if not rest:
                    raise UserError("The game is saved after every answer. To keep a copy, type: save NAME")
                self.say(f"A copy is kept as {match.copy_to(self.home, rest).stem}.")
            case _:
                return False
        return True

    def threats(self) -> None:
        game, play = self.match.game, self.match.play
        found = game.presenter.threats(play.pos, play.rules, self.match.player)
        self.say(*[plain(threat.line) for threat in found] or ["There are no threats yet."])

    def hint(self) -> None:
        game, play = self.match.game, self.match.play
        offers = {offer.answer: offer for offer in game.presenter.offers(play)}
        found = hints(game, play.copy())
        if level := all_level(found):
            self.say(f"  {level}")
        for hint in found:
            chance = "" if level or hint.chance is None else f"wins about {percent(hint.chance)}"
            said = "; ".join(filter(None, ("level with that" if chance and hint.level else chance, hint.told)))
            self.say(f"  {play.text(hint.answer)} ({offers[hint.answer].label})" + (f": {said}" if said else ""))
            if hint.alike:
                self.say(f"    {likewise(game, play, hint)}")
