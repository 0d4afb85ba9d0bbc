"""/say and /portrait."""

from functools import partial

import discord
from discord import app_commands

from bot import mentions
from bot.cards import text
from bot.cards.card import Button, note
from bot.concurrency import together
from bot.pictures import shrinking
from bot.store.messages import Posted
from bot.ui import replies
from bot.ui.actions import Interaction, action, as_typed
from bot.ui.forms import Field, show_form
from bot.ui.moves import play
from cogs.chronicle import personas, posts
from cogs.common import options as offer
from cogs.common import pictures
from cogs.common.cog import Cog, command
from rules.campaigns import speech
from rules.core import limits
from rules.core.errors import Refusal
from rules.core.move import AnyMove
from rules.core.table import ref
from rules.language.translate import tr

_QUOTED = 60


async def _speak(interaction: Interaction, typed: str, character: str) -> None:
    campaign = replies.require_campaign(interaction)
    posts.must_be_able_to_write(interaction)
    words = await posts.read_words(interaction, typed)
    rule = partial(speech.say, words=words.stored, typed=await mentions.as_names(interaction, character))
    played = await interaction.client.play.commit(campaign, replies.actor(interaction), rule, interaction.id)
    with replies.after_saving():
        await _post(interaction, played.move, words.posted)


async def _post(interaction: Interaction, move: AnyMove, words: str) -> None:
    said = speech.spoken(move.events)
    quoted = text.fit(limits.one_line(said.words), _QUOTED)
    receipt = [tr("{speaker}: “{words}”", speaker=said.name, words=quoted)]
    if said.walk_on:
        receipt.append(tr("No character has that name, so a walk-on spoke."))
    buttons = posts.buttons_of_move(move.campaign.moves)

    async def say_so() -> None:
        await replies.whisper(interaction, note(" ".join(receipt), *buttons))

    if interaction.app_permissions.manage_webhooks:
        # Finding the webhook and posting are two requests, and the speaker's answer waits for neither.
        await together(say_so(), _post_as(interaction, move, words, buttons))
    else:
        await _remember(interaction, move, await replies.announce(interaction, personas.card(said.name, words)))
        receipt.append(tr("It is on a card, because I lack Manage Webhooks here."))
        await say_so()


async def _post_as(interaction: Interaction, move: AnyMove, words: str, buttons: list[Button]) -> None:
    client, said = interaction.client, speech.spoken(move.events)
    speaker = move.get(move.game.character, said.character)
    await client.portraits.post_missing(move)
    portrait = client.portraits.address(move.campaign.id, speaker.picture or speaker.portrait) if speaker else ""
    try:
        message = await personas.post(interaction, text.without_emoji(said.name), portrait, words)
    except personas.NoPersona as reason:
        await _remember(interaction, move, await replies.post(interaction, personas.card(said.name, words)))
        await replies.whisper(interaction, note(str(reason), *buttons))
    else:
        await _remember(interaction, move, message)


async def _remember(interaction: Interaction, move: AnyMove, message: int | None) -> None:
    if message:
        speaker = speech.spoken(move.events).character
        posted = Posted(message, move.campaign.id, move.actor.channel, "story", move.campaign.moves, speaker)
        await interaction.client.messages.remember(posted)


@action("say.submit")
async def submit(interaction: Interaction, character: str) -> None:
    form = as_typed(interaction)
    await _speak(interaction, form["words"], form.get("as") or character)


class Speech(Cog):
    @command(keeps_mentions=True)
    @app_commands.rename(as_="as")
    @app_commands.describe(
        words="What is said, in Markdown; leave it out to write several lines",
        as_="Who says it (default: your character, or the narrator); the GM may name any walk-on",
    )
    async def say(self, interaction: Interaction, words: offer.SpokenWords = "", as_: offer.Controlled = "") -> None:
        """Speak as a character, under its name and portrait."""
        if words:
            await _speak(interaction, words, as_)
            return
        table = await replies.current_table(interaction)
        speaker = speech.speaker(table, as_)
        if interaction.type is discord.InteractionType.modal_submit:
            raise Refusal(tr("There are no words to say. Type some."))
        fields = [Field("words", tr("Words"), limit=speech.LONGEST, paragraphs=True)]
        if table.is_gm and (speaker.walk_on or not as_):
            hint = tr("A character, or any other name for a walk-on")
            fields.append(Field("as", tr("Who speaks"), hint, speaker.name if speaker.walk_on else "", required=False))
        route = submit(ref(speaker.character) if speaker.character else "")
        await show_form(interaction, tr("Speak as {speaker}", speaker=speaker.name), route, *fields)

    @command()
    @app_commands.describe(
        picture="A PNG, JPEG, WebP or GIF; I keep it, and post it once the character is in view",
        link="Or the address of a picture on the web",
        character="Whose portrait (default: yours)",
        remove="Take the portrait away",
    )
    async def portrait(
        self,
        interaction: Interaction,
        picture: discord.Attachment | None = None,
        link: str = "",
        character: offer.Controlled = "",
        remove: bool = False,
    ) -> None:
        """Give a character the picture that its cards and /say show."""
        if sum(map(bool, (picture, link, remove))) != 1:
            raise Refusal(tr("A portrait needs exactly one of picture:, link: and remove:. Give one of them."))
        if picture and not interaction.app_permissions.attach_files:
            raise Refusal(
                tr("I may not post pictures here. Ask a server manager to give me Attach Files, or give a link:.")
            )
        table = await replies.current_table(interaction)
        table.must_own(table.subject(character))
        upload = await pictures.taken(interaction, picture, shrinking.PORTRAIT)
        await play(interaction, speech.portray, character, None if remove else upload or link)
