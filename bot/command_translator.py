"""The commands as Discord is told of them, with their descriptions and choices in every language.

The names of commands and options stay in English. The translator is never set on the tree, where discord.py would also
apply it to each autocomplete list.
"""

import asyncio
import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from rules.language.languages import ENGLISH, LANGUAGES, closest

log = logging.getLogger(__name__)

AnyTree = app_commands.CommandTree[Any]
TopCommand = app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu
Payload = dict[str, Any]

DESCRIPTION, MENU_NAME = 100, 32
"""The most characters that Discord allows. A choice may be as long as a description."""
WHOLE_COMMAND = 8_000
"""The most characters in a command with all its subcommands. Of each text, only the longest translation counts."""

_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)
_translated: LRUCache[object, Payload] = LRUCache(500)
"""discord.py asks for every text in each of some thirty locales, which is too slow to repeat for each list of commands
or each new client."""


class CommandTranslator(app_commands.Translator):
    def __init__(self) -> None:
        spoken = {locale: LANGUAGES[closest(locale.value)] for locale in discord.Locale}
        self._catalogues = {locale: language.commands for locale, language in spoken.items() if language is not ENGLISH}

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if (catalogue := self._catalogues.get(locale)) is None:
            return None
        if context.location in _NAMES and not isinstance(context.data, app_commands.ContextMenu):
            return None
        translation = catalogue.gettext(string.message)
        return None if translation == string.message else translation

    async def payload(self, command: TopCommand, tree: AnyTree) -> Payload:
        """With every translation, however long that makes it."""
        return await command.get_translated_payload(tree, self)

    async def fitting_payloads(self, commands: Sequence[TopCommand], tree: AnyTree) -> list[Payload]:
        """What to register. They are shared, and must not be changed."""
        payloads = []
        for command in commands:
            key = json.dumps(command.to_dict(tree)), *self._catalogues.items()
            if key not in _translated:
                _translated[key] = _fitted(await self.payload(command, tree))
                await asyncio.sleep(0)
            payloads.append(_translated[key])
        return payloads


def _texts(node: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each text that Discord counts, with its translations by locale."""
    for field in ("name", "description", "value"):
        yield str(node.get(field, "")), node.get(f"{field}_localizations", {})
    for child in (*node.get("options", ()), *node.get("choices", ())):
        yield from _texts(child)


def _growth(english: str, translations: Mapping[str, str]) -> int:
    return max(map(len, (english, *translations.values()))) - len(english)


def size(payload: Payload) -> int:
    """What a command counts towards `WHOLE_COMMAND`."""
    return sum(len(english) + _growth(english, translations) for english, translations in _texts(payload))


def _drop_unusable(payload: Payload) -> None:
    """A catalogue that was compiled without our checks may hold a text that is blank or too long."""
    limit = DESCRIPTION if "description" in payload else MENU_NAME
    for english, translations in _texts(payload):
        for locale in [locale for locale, text in translations.items() if not text.strip() or len(text) > limit]:
            log.warning("The %s translation of “%s” must have 1 to %d characters", locale, english, limit)
            del translations[locale]


def _fitted(payload: Payload) -> Payload:
    """Discord would refuse every command over one that is too long, so its wordiest translations give way."""
    _drop_unusable(payload)
    if (excess := size(payload) - WHOLE_COMMAND) > 0:
        log.warning("Translated, /%s is %d characters too long, so some of it is in English", payload["name"], excess)
        texts = list(_texts(payload))
        while excess > 0 and (growth := _growth(*(wordiest := max(texts, key=lambda text: _growth(*text))))):
            english, translations = wordiest
            del translations[max(translations, key=lambda locale: len(translations[locale]))]
            excess -= growth - _growth(english, translations)
    return payload
