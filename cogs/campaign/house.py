"""/house: the table's own setting. Each game's cog adds the subcommands for its own kinds of entry."""

import asyncio
from collections.abc import Sequence
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Transform

from bot.cards import text
from bot.cards.card import Button, Card, paged
from bot.ui import replies
from bot.ui.actions import Interaction, action
from bot.ui.moves import play
from cogs.common import files, questions
from cogs.common.cog import Cog, command
from cogs.common.options import Given, Offer
from rules.core.names import Choice
from rules.core.table import AnyTable
from rules.house import editing, entries, toml_files
from rules.house.entries import Fields
from rules.house.events import change_lines, shown_name
from rules.house.reading import Faults
from rules.language.translate import tr, tr_name


def house_group() -> app_commands.Group:
    """A cog's share of /house. It is declared in the class body as `house = house_group()`."""
    return app_commands.Group(name="house", description="This table's own setting and rules.")


def entry_names(kind: str) -> Offer:
    """An option that names a new entry, or one to change."""

    def offered(table: AnyTable, _: Given) -> Sequence[Choice[object]]:
        named = (table.game.house.name(table.content, ref) for ref in editing.every(table, kind))
        return [Choice(name, name, translated=partial(shown_name, name)) for name in named]

    return Offer(offered, free=True)


def _every(table: AnyTable, _: Given) -> Sequence[Choice[object]]:
    return editing.choices(table, editing.every(table))


AnyEntry = Transform[str, Offer(_every)]
AnyEntries = Transform[str, Offer(_every, many=True)]
Barred = Transform[str, Offer(lambda table, _: editing.choices(table, editing.barred(table)), many=True)]
Removable = Transform[str, Offer(lambda table, _: editing.removable(table), many=True)]
SkillName = Transform[str, entry_names("skills")]
Arena = Transform[str, Offer("arena")]
Part = Transform[str, Offer("part")]
Groups = Transform[str, Offer("skill group", many=True)]
Trait = Transform[str, Offer("trait")]
OpposingSkill = Transform[str, Offer("skill")]


async def write(interaction: Interaction, kind: str, name: str, fields: Fields) -> None:
    """Add or change an entry from a command's options, which are named as its fields are."""
    await play(interaction, editing.write, kind, name, fields)


def _own_lines(table: AnyTable) -> list[str]:
    house, setting = table.game.house, entries.setting_of(table.campaign)
    lines: list[str] = []
    topics = {(topic.kind, topic.id): topic for topic in table.game.reference.topics(table)}
    for ref in sorted(editing.own(table), key=lambda ref: list(house.kind).index(ref.kind)):
        if not setting[ref].barred:
            noun, name = house.kind[ref.kind].noun, house.name(table.content, ref)
            origin = tr_name(noun)
            if house.in_book(ref):
                origin = tr("the book's {name}, changed", name=shown_name(house.name(house.book, ref)))
            told = topics[noun, ref.key].lines[1:3] if (noun, ref.key) in topics else ()
            lines += [text.join(text.bold(shown_name(name)), f" ({origin})"), *(text.INDENT + line for line in told)]
    if barred := [choice.label for choice in editing.choices(table, editing.barred(table))]:
        lines += ["", text.bold(tr("Barred")), *barred]
    return lines


# The name dates from when only 7th Sea had the list, and old messages hold it.
@action("sea.house.list")
async def list_setting(interaction: Interaction, page: int) -> None:
    table = await replies.current_table(interaction)
    own, other = _own_lines(table), table.game.house.other_rules
    lines = [*own]
    for heading, section in other.sections(table) if other else ():
        lines += ["", *([text.bold(heading)] if heading else []), *section]
    lines = lines or [tr("This table plays by the book. The GM changes that with /house, or GM… > Your setting.")]
    title = entries.name_of(table.campaign) if own else tr("This table's rules")
    rows = [] if editing.is_by_the_book(table) else [[Button(tr("Export"), export())]]
    await replies.show(interaction, paged(Card(title, lines, rows), page, list_setting))


@action("house.export")
async def export(interaction: Interaction) -> None:
    table = await replies.current_table(interaction)
    said = tr("{setting}, ready for /house import in another campaign.", setting=entries.name_of(table.campaign))
    await files.send(interaction, said, editing.export_file(table), "setting.toml")


async def _show_faults(interaction: Interaction, faults: Sequence[str]) -> None:
    title = tr("That setting has faults, so nothing has changed")
    card = Card(title, [*(f"• {fault}" for fault in faults), "", tr("Mend them and send it again.")], tone="bad")
    if len(card.pages) > 1:
        await files.send(
            interaction,
            tr("That setting has faults, so nothing has changed. This file lists them."),
            "\n".join(faults).encode(),
            "faults.txt",
        )
    else:
        await replies.whisper(interaction, card)


async def _import(interaction: Interaction, data: bytes) -> None:
    table = await replies.current_table(interaction)
    # In a thread, since the largest files would hold up other tables.
    file = await asyncio.to_thread(lambda: toml_files.outline(table.game, toml_files.parse(data)))
    try:
        preview = await asyncio.to_thread(editing.preview_import, table, file)
    except Faults as refusal:
        await _show_faults(interaction, refusal.faults)
        return

    async def take_up(press: Interaction) -> None:
        await play(press, editing.import_file, file, preview)

    if not any(change.replaces for change in preview.changes):
        await take_up(interaction)
        return
    lines = change_lines(sorted(preview.changes, key=lambda change: not change.replaces))
    question = tr("That replaces some of what this table plays with. Import it? /undo takes it back.")
    await questions.ask(interaction, question, {tr("Import"): take_up}, lines)


@action("house.example")
async def play_the_example(interaction: Interaction) -> None:
    await _import(interaction, editing.example_file((await replies.current_table(interaction)).game))


class House(Cog):
    house = house_group()

    @command(house)
    @app_commands.describe(
        name="A new skill's name, or one to change",
        arena="Chronica: its arena, which ranks it for an agent (default: its part's)",
        part="Chronica: the book's skill whose part it can play in conflicts (or none)",
        opposed_by="Chronica: the usual answer to it (default: its part's, or itself)",
        animal="Chronica: whether animals have it",
        use="Chronica: what it is for, in a few words",
        groups="7th Sea: its groups, such as Civil; Social",
        trait="7th Sea: the Trait that it is usually rolled with",
        emphases="7th Sea: its Emphases, separated by ;",
    )
    async def skill(
        self,
        interaction: Interaction,
        name: SkillName,
        arena: Arena = "",
        part: Part = "",
        opposed_by: OpposingSkill = "",
        animal: bool | None = None,
        use: str = "",
        groups: Groups = "",
        trait: Trait = "",
        emphases: str = "",
    ) -> None:
        """Add a skill to the setting, or change one (GM)."""
        fields = {"arena": arena, "part": part, "opposed_by": opposed_by, "animal": animal, "use": use}
        await write(interaction, "skills", name, {**fields, "groups": groups, "trait": trait, "emphases": emphases})

    @command(house)
    @app_commands.describe(entry="One of the book's entries, or of the table's", name="Its new name")
    async def rename(self, interaction: Interaction, entry: AnyEntry, name: str) -> None:
        """Give an entry another name at this table (GM)."""
        await play(interaction, editing.rename, entry, name)

    @command(house)
    @app_commands.describe(entries="What does not fit this setting, separated by ;")
    async def bar(self, interaction: Interaction, entries: AnyEntries) -> None:
        """Stop offering entries. Whoever has one keeps it (GM)."""
        await play(interaction, editing.bar, entries)

    @command(house)
    @app_commands.describe(entries="What was barred, separated by ;")
    async def allow(self, interaction: Interaction, entries: Barred) -> None:
        """Offer barred entries again (GM)."""
        await play(interaction, editing.bar, entries, lifted=True)

    @command(house)
    @app_commands.describe(
        rule="The table's entries or house rules, separated by ;",
        only_effects="7th Sea: keep it, and clear its effects",
    )
    async def remove(self, interaction: Interaction, rule: Removable, only_effects: bool = False) -> None:
        """Withdraw what the table added, or put what it changed back as in the book (GM)."""
        await play(interaction, editing.remove, rule, only_effects=only_effects)

    @command(house, name="list")
    async def list_(self, interaction: Interaction) -> None:
        """Show this table's setting and rules."""
        await list_setting.run(interaction, 0)

    @command(house, name="export")
    async def export_(self, interaction: Interaction) -> None:
        """Download the setting as a TOML file."""
        await export.run(interaction)

    @command(house, name="import")
    @app_commands.describe(file="A setting's TOML file, such as /house export makes")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Add a setting from a file to this table's (GM)."""
        (await replies.current_table(interaction)).gm_only(tr("Only the GM can change the setting."))
        toml_files.check_size(file.size)
        await _import(interaction, await files.fetch(file, entries.FILE_BYTES))

    @command(house)
    async def example(self, interaction: Interaction) -> None:
        """Download a small setting to start from."""
        table = await replies.current_table(interaction)
        said = tr("An example setting. Edit it and send it to /house import, or play it as it is.")
        buttons = [Button(tr("Play it as it is"), play_the_example())] if table.is_gm else []
        await files.send(interaction, said, editing.example_file(table.game), "example_setting.toml", buttons)
