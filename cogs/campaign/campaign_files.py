"""What /campaign export and /campaign import do."""

import asyncio
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import discord

from bot.cards.card import Button, Card, note
from bot.play import Played
from bot.store import staging
from bot.transfer import exporting, importing, jobs, unpacking
from bot.transfer.importing import Checked
from bot.transfer.jobs import Job
from bot.ui import prompts, replies
from bot.ui.actions import Interaction, action
from bot.ui.progress import Progress
from cogs.campaign import founding
from cogs.campaign.deletion import keep
from cogs.chronicle.readers import public_channels
from cogs.common import files
from rules.campaigns import inheritance
from rules.core import limits, names
from rules.core.campaign import Campaign, Character, Prompt, Scene
from rules.core.errors import Refusal
from rules.core.move import AnyMove
from rules.core.table import AnyTable
from rules.language import languages
from rules.language.translate import Message, tr, tr_plural
from rules.saving import documents, exports
from rules.saving.imports import Arrival, Destination

_MOST_NAMED = 10
# Translators: {tag} is the file's own word for a kind of record, such as Scene.
_CONTRADICTED = Message("The {tag} with id {id} does not agree with the rest of that file. Export the campaign again.")


async def export(interaction: Interaction, table: AnyTable) -> None:
    exports.must_be_allowed(table)
    database, progress = interaction.client.database.path, Progress(interaction, tr("Exporting the campaign…"))
    async with jobs.job(database, table.campaign.server, small=exporting.is_small(table)) as job:
        public = partial(public_channels, interaction, table)
        made = await exporting.export(job, table, files.upload_limit(interaction), public, progress)
        count = len(made.whole)
        for number, path in enumerate(made.whole, 1):
            if count > 1:
                said = [
                    tr(
                        "Part {number} of {count}. Keep them all: together they are the whole campaign, "
                        "secrets included.",
                        number=number,
                        count=count,
                    )
                ]
            elif path.suffix == ".zip":
                said = [tr("Keep this zip: it is the whole campaign, secrets included.")]
            else:
                said = [tr("The whole campaign, secrets included.")]
            if made.damaged and number == 1:
                said.append(
                    tr(
                        "Damaged moves, which are blank in it: {damaged:,}. Tell whoever hosts me.",
                        damaged=made.damaged,
                    )
                )
            await files.send(interaction, " ".join(said), path)
        if made.records:
            caveat = tr(
                "This has the characters and other records, to read or edit. It has no log, so it is no backup."
            )
            await files.send(interaction, caveat, made.records)


@dataclass(slots=True)
class _Upload:
    """The files of one export, by part. They stay with Discord until they are read."""

    parts: dict[int, discord.Attachment]

    @property
    def is_small(self) -> bool:
        return all(file.size <= importing.SMALL and file.filename.endswith(".json") for file in self.parts.values())


async def _save(job: Job, file: discord.Attachment) -> Path:
    path = job.folder / f"upload-{file.id}"
    if not path.exists():
        data = await files.fetch(file, limits.FILE_BYTES)
        if job.small and unpacking.is_zip(data):
            raise Refusal(
                tr("{filename} is a zip. Give it a name that ends in .zip, and send it again.", filename=file.filename)
            )
        await asyncio.to_thread(path.write_bytes, data)
    return path


async def _replaced(interaction: Interaction) -> AnyTable | None:
    if not replies.campaign_here(interaction):
        return None
    table = await replies.current_table(interaction)
    table.gm_only(tr("Only the GM can replace this channel's campaign with a file."))
    return table


def _job(interaction: Interaction, upload: _Upload) -> AbstractAsyncContextManager[Job]:
    return jobs.job(interaction.client.database.path, interaction.guild_id or 0, small=upload.is_small)


async def receive(interaction: Interaction, file: discord.Attachment) -> None:
    """Take a whole export or one part of it. Nothing changes before the last part has come."""
    founding.must_have_bot_user(interaction)
    await _replaced(interaction)
    documents.check_size(file.size, limits.FILE_BYTES)
    upload, held = _Upload({1: file}), interaction.client.held
    async with _job(interaction, upload) as job:
        part = await job.run(unpacking.part_of, await _save(job, file))
        if part is None:
            await _import(interaction, job, upload, confirmed=False)
            return
        key = f"import {interaction.user.id} {interaction.channel_id} {part.export} {part.of}"
        earlier = held.get(key)
        held[key] = upload = _Upload({**(earlier.parts if isinstance(earlier, _Upload) else {}), part.number: file})
        if missing := [number for number in range(1, part.of + 1) if number not in upload.parts]:
            said = tr(
                "I have {count} of the {total} parts. Send part {number} with /campaign import. Nothing changes "
                "until I have them all.",
                count=len(upload.parts),
                total=part.of,
                number=missing[0],
            )
            await replies.whisper(interaction, note(said))
            return
        await _import(interaction, job, upload, confirmed=False)
        held.pop(key, None)


@action("campaign.import")
async def confirm_import(interaction: Interaction, token: str) -> None:
    upload = interaction.client.held.pop(token, None)
    if not isinstance(upload, _Upload):
        raise Refusal(tr("That import has been made, or I have restarted since. Use /campaign import again."))
    async with _job(interaction, upload) as job:
        await _import(interaction, job, upload, confirmed=True)


def _destination(interaction: Interaction, replaced: AnyTable | None) -> Destination:
    guild = interaction.guild
    own = [*replaced.settings.channels, *(scene.channel for scene in replaced.all(Scene))] if replaced else []
    in_server = frozenset(channel.id for channel in (*guild.channels, *guild.threads)) if guild else frozenset()
    return Destination(replies.actor(interaction).channel, frozenset(filter(None, own)), in_server)


async def _import(interaction: Interaction, job: Job, upload: _Upload, *, confirmed: bool) -> None:
    client, replaced = interaction.client, await _replaced(interaction)
    paths = [await _save(job, file) for _, file in sorted(upload.parts.items())]
    checked = await importing.check(job, paths, client.play.games, _destination(interaction, replaced))
    if replaced and replaced.campaign.moves > 1 and not confirmed:
        warning = tr(
            "Replace {campaign}, its characters and its log with that file? Undo cannot bring them back, so "
            "export it first.",
            campaign=replaced.settings.name,
        )
        buttons = (
            Button(tr("Replace for good"), confirm_import(client.hold(upload)), "danger"),
            Button(tr("Keep it"), keep()),
        )
        await replies.show(interaction, note(warning, *buttons))
        return
    old = replaced.campaign.id if replaced else None
    trackers = await client.messages.trackers(old) if old else []
    played = await _store(interaction, job, checked, old)
    languages.speak(played.move.settings.language)
    with replies.after_saving():
        try:
            await _announce(interaction, played.move, checked.arrival)
        finally:
            await founding.open_table(interaction, played)
            for posted in trackers:
                await client.trackers.take_down(posted)
            if old:
                await client.play.store.discard(old)


async def _store(interaction: Interaction, job: Job, checked: Checked, old: int | None) -> Played:
    client, actor = interaction.client, replies.actor(interaction)

    def take_over(move: AnyMove, replaced: AnyTable | None) -> None:
        inheritance.take_over(move, checked.arrival.gm, replaced)

    async with staging.staging(client.database, interaction.id, checked.game, checked.arrival.counter) as staged:
        await importing.stage(job, checked, staged, Progress(interaction, tr("Importing the campaign…")))
        campaign = await client.play.store.load_staged(interaction.id, interaction.guild_id or 0)
        await _must_be_playable(interaction, campaign)
        return await client.play.adopt(campaign, actor, take_over, interaction.id, replacing=old)


async def _must_be_playable(interaction: Interaction, campaign: Campaign) -> None:
    """A file can be sound field by field and still contradict itself. Drawing every card finds that before saving."""
    table = inheritance.as_gm(interaction.client.play.table(campaign, replies.actor(interaction)))
    ui = interaction.client.ui(table)
    for record in campaign.records():
        try:
            if isinstance(record, Character):
                ui.sheet(table, record)
            elif isinstance(record, Scene) and record.channel:
                ui.tracker(table.in_public(record.channel))
            elif isinstance(record, Prompt) and record.channel:
                prompts.awaited(table, record)
                prompts.draw(ui, table, record)
        except Exception:
            raise Refusal(_CONTRADICTED(tag=record.tag, id=record.id)) from None
        await asyncio.sleep(0)


def _some(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_NAMED
    return [*lines[:_MOST_NAMED], tr_plural("{count:,} more", "{count:,} more", more)] if more > 0 else lines


async def _announce(interaction: Interaction, table: AnyTable, arrival: Arrival) -> None:
    """On a card and not in the journal, since the trip through a file is no part of the story."""
    unused: dict[bool, list[str]] = {False: [], True: []}
    for key, figure in arrival.unused[:_MOST_NAMED]:
        character = table.character(key)
        line = tr(
            "{character}: the file's {field} was not used, as it is worked out from other fields.",
            character=character.name,
            field=figure,
        )
        unused[character.hidden].append(line)
    lines = unused[False]
    if homeless := _some(list(arrival.homeless)):
        lines.append(
            tr(
                "Waiting for a channel: {scenes}. Open each elsewhere with /scene start.",
                scenes=names.listing(homeless),
            )
        )
    if unplayed := _some([character.name for character in inheritance.waiting_for_players(table)]):
        lines.append(
            tr(
                "Waiting for a player: {characters}. The GM hands each over with /character assign.",
                characters=names.listing(unplayed),
            )
        )
    await replies.announce(
        interaction, Card(tr("{campaign} is back, from a file", campaign=table.settings.name), lines)
    )
    if unused[True]:
        await replies.whisper(interaction, Card(tr("About hidden characters"), unused[True]))
