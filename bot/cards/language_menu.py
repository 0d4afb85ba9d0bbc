"""The menu from which a campaign's language is picked."""

from bot.cards.card import MENU_SIZE, Menu, Option
from bot.cards.routes import Route
from rules.language.languages import ENGLISH, LANGUAGES
from rules.language.translate import tr

CHANGE = Route("campaign.language", ())
"""Changes the language of the campaign here. The action is in the cog, which the first card's maker cannot import."""


def language_menu(chosen: str, route: Route = CHANGE) -> Menu:
    """Each language by its own name. The value of a pick is its code."""
    items = [Option(language.name, code) for code, language in LANGUAGES.items()]
    return Menu(tr("Language: {language}", language=LANGUAGES.get(chosen, ENGLISH).name), route, items[:MENU_SIZE])
