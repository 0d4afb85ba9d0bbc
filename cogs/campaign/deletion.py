"""What /campaign delete does."""

from bot.cards.card import Button, Card, note
from bot.ui import replies
from bot.ui.actions import Interaction, action
from bot.ui.progress import Progress
from cogs.campaign.administered import administered
from rules.campaigns import administration
from rules.core.table import AnyTable, ref
from rules.language.translate import Message, tr

_GM_ONLY = Message("Only the GM or a server manager can delete the campaign.")


async def ask(interaction: Interaction, table: AnyTable) -> None:
    administration.must_administer(table, _GM_ONLY())
    warning = tr(
        "Delete {campaign} with all its characters? Undo cannot bring it back, so export it first.",
        campaign=table.settings.name,
    )
    buttons = Button(tr("Delete for good"), confirm_delete(table.campaign.id), "danger"), Button(tr("Keep it"), keep())
    await replies.show(interaction, note(warning, *buttons))


@action("campaign.delete")
async def confirm_delete(interaction: Interaction, campaign: int = 0) -> None:
    client, table = interaction.client, await administered(interaction, ref(campaign) if campaign else "")
    administration.must_administer(table, _GM_ONLY())
    trackers = await client.messages.trackers(table.campaign.id)
    await client.play.delete(table.campaign.id, Progress(interaction, tr("Deleting the campaign…")))
    await replies.acknowledge(interaction, tr("Deleted."))
    await replies.announce(interaction, Card(tr("{campaign} has been deleted", campaign=table.settings.name)))
    await client.registration.update(table.campaign.server)
    for posted in trackers:
        await client.trackers.take_down(posted)


@action("campaign.keep")
async def keep(interaction: Interaction) -> None:
    await replies.acknowledge(interaction, tr("Kept. Nothing was deleted."))
