"""Every ability's rule, by its key."""

from woth_tui.games.hexbattle.rules.abilities import defensive, deployment, front, offensive, support, universal
from woth_tui.games.hexbattle.rules.abilities.base import AbilityRule

ABILITIES: dict[str, AbilityRule] = {
    rule.key: rule()
    for rule in (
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
