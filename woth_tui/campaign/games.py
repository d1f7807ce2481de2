"""Each game's part in a campaign, and the tables that it is played by."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.state import Aftermath
from woth_tui.aftermath.tables import GrowthTables
from woth_tui.campaign.definition import Definition
from woth_tui.campaign.roster import Difficulty
from woth_tui.engine.values import Key
from woth_tui.errors import UserError
from woth_tui.game import Game
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.storage.content import Content
from woth_tui.text import pick


def aftermath_game(game: str) -> Game[Aftermath, Progression]:
    return find_game(f"{pick(game, GAMES, 'game')}-aftermath")


class CampaignTables(GrowthTables, frozen=True, eq=False, kw_only=True):
    difficulties: Annotated[dict[Key, Difficulty], Meta(min_length=1)]

    def __post_init__(self) -> None:
        for game, growth in self.growth.items():
            at = f"growth.{game}"
            try:
                rules_type = aftermath_game(game).referee.rules_type
                for key, trait in growth.traits.items():
                    at = f"growth.{game}.traits.{key}"
                    rules_type.check_trait(trait)
                at = f"growth.{game}"
                rules_type.check_growth(growth)
            except UserError as error:
                raise ValueError(f"at {at}: {error}") from None


def rules_for(content: Content, definition: Definition) -> Progression:
    """The game's progression, with the definition's own traits added."""
    game = aftermath_game(definition.game)
    growth = content.tables("campaign", CampaignTables).growth[game.referee.rules_type.game]
    most = definition.company.most if definition.company else growth.most
    growth = replace(growth, traits=growth.traits | definition.traits, most=most)
    return replace(game.referee.rules(content), growth=growth, company=definition.company is not None)
