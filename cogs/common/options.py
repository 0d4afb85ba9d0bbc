"""Options that autocomplete. They stay text: people can send what was never offered, and the rules read it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from discord import app_commands
from discord.app_commands import Transform

from bot.cards import text
from bot.cards.card import MENU_SIZE
from bot.ui import replies
from bot.ui.actions import Interaction
from bot.ui.shared_options import Suggested
from rules.campaigns import note_reading, scenes, speech
from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.names import Choice
from rules.core.table import AnyTable, choices, crowds

Given = Mapping[str, Any]
"""The options that have been filled in so far, by name."""
Source = Callable[[AnyTable, Given], Sequence[Choice[object]]]

LABEL = "What it is for; it shows on the card and in the log"

_VALUE_LIMIT = 100


def spelling(offered: Sequence[Choice[object]]) -> Callable[[Choice[object]], str]:
    """Gives the text to send for one of these choices.

    That is its English name, which a macro can keep through a change of language, unless something here is shown by it.
    """
    shown = {names.identity(choice.label) for choice in offered if choice.translated}
    return lambda choice: choice.label if names.identity(choice.name) in shown else choice.name


class Offer(app_commands.Transformer):
    """Suggests from a source, or from the game's `GameUI` when the source is the name of an option."""

    def __init__(
        self, source: Source | Suggested, *, many: bool = False, free: bool = False, game: str | None = None
    ) -> None:
        self._source = source
        self._game = game
        self.many = many
        self.free = free
        """Whether text that is not on offer is just as good."""

    async def transform(self, interaction: Interaction, value: str, /) -> str:  # type: ignore[override]
        return value.strip()

    async def offered(self, interaction: Interaction, given: Given) -> Sequence[Choice[object]]:
        with suppress(Refusal):
            table = await replies.current_table(interaction)
            if isinstance(self._source, str):
                return interaction.client.ui(table).suggestions(table, self._source, given)
            if self._game in (None, table.campaign.game):
                return self._source(table, given)
        return []

    async def autocomplete(  # type: ignore[override]
        self, interaction: Interaction, value: str, /
    ) -> list[app_commands.Choice[str]]:
        offered = await self.offered(interaction, dict(iter(interaction.namespace)))
        earlier: list[str] = []
        if self.many:
            typed, _, value = value.rpartition(";")
            # A comma separates too, unless it is part of a name being typed.
            if "," in value and not names.suggest(value, offered):
                before, _, value = value.rpartition(",")
                typed = f"{typed};{before}"
            with suppress(Refusal):
                earlier = names.split_known(typed, offered)
        suggested, spell = [], spelling(offered)
        for choice in names.suggest(value, offered)[:MENU_SIZE]:
            label, sent = ("; ".join([*earlier, last]) for last in (choice.label, spell(choice)))
            short = sent if text.width(sent) <= _VALUE_LIMIT else "; ".join([*earlier, choice.key])
            if text.width(short) <= _VALUE_LIMIT:
                suggested.append(app_commands.Choice(name=text.fit(label, _VALUE_LIMIT), value=short))
        return suggested


class Paragraphs(app_commands.Transformer):
    """Long text, for which a form has a large box. The rules hold it to its limit."""

    def __init__(self, limit: int) -> None:
        self.limit = limit

    async def transform(self, interaction: Interaction, value: str, /) -> str:  # type: ignore[override]
        return value


def _everyone(table: AnyTable, _: Given) -> Sequence[Choice[object]]:
    return choices(table.characters())


def _controlled(table: AnyTable, _: Given) -> Sequence[Choice[object]]:
    return choices(filter(table.controls, table.characters()))


def _own(table: AnyTable, _: Given) -> Sequence[Choice[object]]:
    return choices(character for character in table.characters(retired=True) if table.plays(character))


def _crowds(table: AnyTable, _: Given) -> Sequence[Choice[object]]:
    return crowds(table.characters())


def _controlled_crowds(table: AnyTable, _: Given) -> Sequence[Choice[object]]:
    return crowds(filter(table.controls, table.characters()))


def _gms(table: AnyTable, _: Given) -> Sequence[Choice[object]]:
    return crowds(character for character in table.characters() if table.is_gm and not character.is_players)


def _removable(table: AnyTable, _: Given) -> Sequence[Choice[object]]:
    everyone = table.characters(retired=True) if table.is_gm else []
    return crowds(sorted(everyone, key=lambda character: character.is_players))


def _prepared(table: AnyTable, _: Given) -> Sequence[Choice[object]]:
    return scenes.prepared(table)


Anyone = Transform[str, Offer(_everyone)]
Controlled = Transform[str, Offer(_controlled)]
Own = Transform[str, Offer(_own)]
Crowd = Transform[str, Offer(_crowds, many=True)]
ControlledCrowd = Transform[str, Offer(_controlled_crowds, many=True)]
GmsCrowd = Transform[str, Offer(_gms, many=True)]
Removable = Transform[str, Offer(_removable, many=True)]
EndedScene = Transform[str, Offer(lambda table, _: scenes.ended(table))]
PreparedScene = Transform[str, Offer(_prepared)]
SceneName = Transform[str, Offer(_prepared, free=True)]
SpokenWords = Transform[str, Paragraphs(speech.LONGEST)]
Sheet = Transform[str, Paragraphs(limits.TYPED_SHEET)]
NoteText = Transform[str, Paragraphs(note_reading.LONGEST)]

Mentors = Transform[str, Offer("mentors", many=True, free=True)]
Template = Transform[str, Offer("template")]
Skill = Transform[str, Offer("skill")]
Skills = Transform[str, Offer("skill", many=True)]
Rank = Transform[str, Offer("die", free=True)]
NpcKind = Transform[str, Offer("kind")]
SceneAspect = Transform[str, Offer("scene aspect", free=True)]
Reaction = Transform[str, Offer("reaction")]
InjuryOrder = Transform[str, Offer("injury")]
StanceOrder = Transform[str, Offer("stance")]
ParryOrder = Transform[str, Offer("parry")]
SoulOrder = Transform[str, Offer("soul")]
