"""What a hint says for the answers whose preview tells only what they are, and not what they are for."""

from msgspec.structs import replace

from woth_tui.engine.questions import Answer
from woth_tui.game.view import plain
from woth_tui.games.deadwars.ai.plans import Planner
from woth_tui.games.deadwars.ai.valuation import Valuation
from woth_tui.games.deadwars.rules.actions import AddGodsDice, Declare
from woth_tui.games.deadwars.rules.deployment import Deploy
from woth_tui.games.deadwars.rules.odds import action_spread, average
from woth_tui.games.deadwars.rules.spending import Spend, blocks_per_ap
from woth_tui.games.deadwars.rules.state import Activation, Play
from woth_tui.games.deadwars.view.previews import standing_there
from woth_tui.geometry.square import TABLE


def hint_reasons(play: Play, answer: Answer) -> list[str]:
    pos, rules = play.pos, play.rules
    match play.step:
        case Declare() if isinstance(answer, Activation):
            return _usual_plan(play, answer)
        case AddGodsDice():
            return _usual_plan(play, replace(pos.acting, gods=answer))
        case Deploy(who):
            return [plain(spans) for spans in standing_there(pos, rules, who, answer)]
        case Spend() if isinstance(answer, int):
            return [plain(spans) for spans in standing_there(pos, rules, pos.acting.figure, answer)]
    return []


def _usual_plan(play: Play, act: Activation) -> list[str]:
    """What the action would do with an average roll."""
    pos, rules, me = play.pos, play.rules, play.pos.actor
    ap = round(average(action_spread(pos, rules, act)))
    planner = Planner(Valuation(pos, rules), act, ap, (0.0,) * (ap + 2))
    plan, deeds = planner.plans(ap)[0], []
    if plan.blocks:
        deeds.append(f"block {min(plan.blocks * blocks_per_ap(rules, act.action), len(me.danger))} danger")
    if plan.cell != me.cell:
        by_shrine = any(zone >> plan.cell & 1 for zone in planner.valuation.zones)
        deeds.append(f"move to {TABLE.names[plan.cell]}" + (" by a shrine" if by_shrine else ""))
    if plan.target is not None and plan.attacks:
        deeds.append(f"{'attack' if planner.weapon else 'heal'} {pos.figures[plan.target].name} x{plan.attacks}")
    idle = "too few to block enough danger" if me.danger else "stay put"
    return [f"with {ap} AP, {', '.join(deeds) or idle}"]
