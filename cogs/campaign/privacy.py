"""/privacy."""

from functools import partial

from bot.cards import text
from bot.cards.card import MENU_SIZE, Button, Card, Menu, Row, note, options, paged
from bot.store.people import PeopleStore
from bot.store.servers import GRACE
from bot.transfer import downloading, exporting, jobs
from bot.ui import replies
from bot.ui.actions import Interaction, action, chosen
from bot.ui.progress import Progress
from cogs.common import files
from cogs.common.cog import Cog, command
from rules.campaigns import privacy, roster
from rules.core import names
from rules.core.table import AnyTable
from rules.language.translate import Message, colon, tr, tr_plural

_KEPT = Message(
    "I keep your Discord user id, your characters and your moves, with what you typed into my commands. "
    "I keep a post of yours only if you or the GM add it to the chronicle. "
    "I keep your name only where someone mentions you, or above such a post if you have no character."
)
_DELETED = Message(
    "A server's campaigns are deleted {count} day after it removes me.",
    "A server's campaigns are deleted {count} days after it removes me.",
)


async def _tables(interaction: Interaction) -> tuple[list[AnyTable], list[str]]:
    """Every campaign in which this person has a seat, and a sentence for each that is too damaged to open."""
    play, actor = interaction.client.play, replies.actor(interaction)
    campaigns, damage = await play.readable(await PeopleStore(interaction.client.database).campaigns(actor.user))
    left_out = [
        tr(
            "One of your campaigns is left out, as {part} in it is damaged. Tell whoever hosts me.",
            part=error.shown_part,
        )
        for error in damage
    ]
    return [play.table(campaign, actor) for campaign in campaigns], left_out


@action("privacy.show")
async def show(interaction: Interaction, page: int) -> None:
    client = interaction.client
    tables, left_out = await _tables(interaction)
    lines = [_KEPT(), _DELETED(count=GRACE.days), ""]
    if not client.serves_every_server:
        lines.insert(
            -1, tr("This host keeps its servers in several places, so use /privacy in each one that you play in.")
        )
    for table in tables:
        moves = await PeopleStore(client.database).count_moves(table.campaign, privacy.seats(table))
        roles = [*([tr("GM")] if table.is_gm else []), *(character.name for character in privacy.characters(table))]
        counted = tr_plural("{count:,} move", "{count:,} moves", moves)
        lines.append(text.join(text.bold(table.settings.name), colon(), names.listing([*roles, counted])))
    lines += left_out
    if not (tables or left_out):
        lines.append(tr("I keep nothing about you."))
    buttons = [Button(tr("Download"), download()), Button(tr("Erase…"), ask(), "danger")] if tables else []
    await replies.show(interaction, paged(Card(tr("What I keep about you"), lines, [buttons]), page, show))


@action("privacy.download")
async def download(interaction: Interaction) -> None:
    tables, left_out = await _tables(interaction)
    user, small = interaction.user.id, all(map(exporting.is_small, tables))
    async with jobs.job(interaction.client.database.path, interaction.guild_id or user, small=small) as job:
        progress = Progress(interaction, tr("Gathering what I keep about you…"))
        paths = await downloading.download(job, user, tables, files.upload_limit(interaction), progress)
        for number, path in enumerate(paths, 1):
            said = left_out or [tr("All that I keep about you.")]
            part = [tr("Part {number} of {count}.", number=number, count=len(paths))] if len(paths) > 1 else []
            await files.send(interaction, " ".join([*said, *part]), path)


@action("privacy.ask")
async def ask(interaction: Interaction) -> None:
    lines = [
        tr(
            "Either way, your id, your macros and your posts and speeches go from every campaign, and you "
            "stop being a GM. The notes and pictures that you added as a player go too."
        ),
        "",
        text.sentence(
            Message("{button} keeps them, their rolls and your handouts in the story, with no link to you."),
            button=text.bold(tr("Leave my characters")),
        ),
        text.sentence(
            Message("{button} also deletes them, and your moves, but for the story's headings."),
            button=text.bold(tr("Erase my characters too")),
        ),
        "",
        tr(
            "This cannot be undone. Messages already in Discord stay, and the host's backups last until they "
            "rotate out."
        ),
    ]
    tables, _ = await _tables(interaction)
    stranded = list(filter(privacy.is_only_gm, tables))
    if stranded:
        campaigns = names.listing([table.settings.name for table in stranded])
        warning = tr(
            "You are the only GM of {campaigns}. Name the next GM first, here or with /campaign gm. "
            "Otherwise nobody can run the game until a server manager names one.",
            campaigns=campaigns,
        )
        lines = [text.bold(warning), "", *lines]
    handovers: list[Row] = [
        Menu(
            tr("Next GM of {campaign}", campaign=table.settings.name),
            name_successor(table.campaign.id),
            options(players[:MENU_SIZE]),
        )
        for table in stranded
        if (players := roster.other_players(table))
    ]
    buttons = [
        Button(tr("Leave my characters"), erase(False), "danger"),
        Button(tr("Erase my characters too"), erase(True), "danger"),
        Button(tr("Cancel"), show(0)),
    ]
    await replies.show(
        interaction, Card(tr("Erase what I keep about you?"), lines, [*handovers[:4], buttons], "asking")
    )


@action("privacy.successor")
async def name_successor(interaction: Interaction, campaign: int) -> None:
    # The campaign may be in another server, so the move is made in no channel and with no manager's rights.
    actor = replies.actor(interaction).but(channel=0, parent=None, manages_server=False)
    rule = partial(privacy.name_successor, typed=chosen(interaction)[0])
    await interaction.client.play.commit(campaign, actor, rule, interaction.id)
    await ask.run(interaction)


@action("privacy.erase")
async def erase(interaction: Interaction, with_characters: bool) -> None:
    client = interaction.client
    tables, left_out = await _tables(interaction)
    progress = Progress(interaction, tr("Erasing…"))
    for table in tables:
        erasing = client.play.erase(table.campaign.id, table.actor, progress, with_characters=with_characters)
        for ended in (await erasing).move.closed:
            client.background.start(client.prompt_cards.refresh(table.campaign.id, ended))
        client.trackers.redraw(table.campaign.id, afresh=True)
    again = []
    if not await client.database.scrub(rebuild=bool(tables)):
        left_out.append(tr("A backup is reading my files, so some traces stay in them. Press Finish in a minute."))
        again.append(Button(tr("Finish"), erase(with_characters), "danger"))
    remaining = " ".join(left_out) or tr("I keep nothing about you now, until you play again.")
    await replies.show(interaction, note(" ".join([tr("Erased."), remaining]), *again))


class Privacy(Cog):
    @command()
    async def privacy(self, interaction: Interaction) -> None:
        """See, download or erase what Chronicler keeps about you."""
        await show.run(interaction, 0)
