"""The `events` option: a 2D6 table rolled at the end of each turn. The code says omens, to leave events their name."""

from typing import Literal

from msgspec.structs import replace

from woth_tui.engine.questions import TWO_D6, Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice, Modifier
from woth_tui.games.woth.rules.blood import Gain
from woth_tui.games.woth.rules.events import Calmed, Foretold, Rockfall, Singled
from woth_tui.games.woth.rules.hits import Confused, Damage, Hit
from woth_tui.games.woth.rules.scoring import VERDICT, leader
from woth_tui.games.woth.rules.state import Play, Who, change


class Omens(Step, frozen=True, tag="omens"):
    def ask(self, play: Play) -> Roll | None:
        return TWO_D6 if play.pos.events else None

    def prompt(self, play: Play) -> str:
        return "Roll for the end-of-turn event."

    def rolled(self, play: Play, dice: Dice) -> None:
        omen = play.rules.events[str(sum(dice))]
        pos = replace(play.pos, phase="event", weather=None)
        play.pos = pos
        play.emit(Foretold((dice[0], dice[1])))
        play.then(VERDICT)
        alive = {who: figure for who, figure in enumerate(pos.figures) if not figure.gone}
        match omen.fate:
            case "all-rage":
                play.then(*(Gain(who, omen.name) for who in alive for _ in range(omen.amount)))
            case "beast":
                exposed = tuple(who for who, figure in alive.items() if figure.cell not in pos.terrain.piece_at)
                play.then(Victim("beast", exposed, omen.name))
            case "rockfall":
                play.then(Collapse())
            case "rain":
                for who, figure in alive.items():
                    if figure.blood:
                        change(play, who, blood=max(figure.blood - abs(omen.amount), 0))
                        play.emit(Calmed(who, play.pos.figures[who].blood))
            case "fruit" | "monolith":
                play.then(Victim(omen.fate, tuple(alive), omen.name))
            case "weather":
                play.pos = replace(pos, weather=Modifier(omen.amount, omen.name))
            case "drums" if (ahead := leader(pos)) is not None:
                play.then(*(Gain(who, omen.name) for who, f in alive.items() if f.side != ahead and not f.blood))
            case "lightning" if alive:
                most = max(figure.blood for figure in alive.values())
                play.then(Victim("lightning", tuple(who for who, f in alive.items() if f.blood == most), omen.name))


class Victim(Step, frozen=True, tag="victim"):
    fate: Literal["beast", "fruit", "lightning", "monolith"]
    among: tuple[Who, ...]
    why: str

    def ask(self, play: Play) -> Roll | None:
        return Roll(1, len(self.among)) if self.among else None

    def prompt(self, play: Play) -> str:
        names = ", ".join(f"{face} {play.pos.figures[who].name}" for face, who in enumerate(self.among, 1))
        return f"{self.why}: who? {names}."

    def rolled(self, play: Play, dice: Dice) -> None:
        who = self.among[dice[0] - 1]
        play.emit(Singled(who, dice[0], len(self.among)))
        effects = {
            "beast": Hit(who, None),
            "fruit": Gain(who, self.why),
            "lightning": Damage(who, None),
            "monolith": Confused(who),
        }
        play.then(effects[self.fate])


class Collapse(Step, frozen=True, tag="collapse"):
    def ask(self, play: Play) -> Roll | None:
        pieces = play.pos.terrain.pieces
        return Roll(1, len(pieces)) if pieces else None

    def prompt(self, play: Play) -> str:
        return "Which piece caves in?"

    def rolled(self, play: Play, dice: Dice) -> None:
        piece = dice[0] - 1
        inside = play.pos.terrain.inside[piece]
        play.emit(Rockfall(piece))
        play.then(*(Hit(who, None) for who, figure in enumerate(play.pos.figures) if inside >> figure.cell & 1))
