"""The leaders' 24 abilities, a file to a list. `windows` offers them at the right moments."""

from woth_tui.games.hexbattle.rules.abilities import defensive, deployment, front, offensive, support, universal
from woth_tui.games.hexbattle.rules.abilities.base import Power

POWERS: dict[str, Power] = {
    power.key: power()
    for power in (
        universal.BolsterMorale,
        deployment.LateralDeploymentMove,
        deployment.ScoutingDeploymentMove,
        deployment.RearDeploymentSwap,
        deployment.LateralDeploymentSwap,
        deployment.DeploymentTrickery,
        deployment.AmbushReserve,
        deployment.FlankReserve,
        front.GeniusForMurder,
        front.Retinue,
        front.HeroicResistance,
        front.Rally,
        defensive.Testudo,
        defensive.ChangeFacing,
        defensive.FlankProtection,
        defensive.ImmovableMountain,
        defensive.NarrowFrontage,
        offensive.Push,
        offensive.Berserkergang,
        offensive.RainOfArrows,
        support.BolsterTheLine,
        support.ShortenTheLine,
        support.RestAndRefit,
        support.Strengthen,
    )
}
