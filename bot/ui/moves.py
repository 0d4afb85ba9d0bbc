"""From an interaction to a move and back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Concatenate, ParamSpec

from bot.cards.card import Button, Card, note
from bot.cards.routes import Route
from bot.play import Played
from bot.ui import answers, replies, topics
from bot.ui.actions import Interaction, action, filled
from bot.ui.forms import Field, can_open_form, show_form
from bot.ui.presenting import Presentation
from rules.core import limits
from rules.core.campaign import Actor, Character, Prompt
from rules.core.errors import Forbidden, Refusal
from rules.core.faces import FacesWanted
from rules.core.move import AnyMove, Rule
from rules.core.narration import summarise
from rules.core.saved_commands import SavedCommand
from rules.core.table import AnyTable
from rules.language import languages
from rules.language.translate import tr

P = ParamSpec("P")

Then = Callable[[AnyTable], Card]
"""Draws the private card that follows a move, from the table after it."""


async def play(
    interaction: Interaction, rule: Callable[Concatenate[AnyMove, P], object], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Make a move and show it. This is all that most commands and buttons do."""
    await perform(interaction, lambda move: rule(move, *args, **kwargs))


async def perform(
    interaction: Interaction,
    rule: Rule,
    *,
    then: Then | None = None,
    saved: SavedCommand | None = None,
    offers: Callable[[Forbidden], Sequence[Button]] = lambda _: (),
    back: Route | None = None,
    actor: Actor | None = None,
) -> Played | None:
    """`play`, with its less common choices.

    `saved` is the command that would make this move again. `offers` gives the lawful ways round a refusal. With a way
    `back` to the private card that asked, the refusal takes that card's place, so that an overruled move leaves no
    builder behind that looks unrolled.

    None means that the move waits: on the GM to overrule the rules that forbade it, or on a player's real dice.
    """
    client, actor = interaction.client, actor or replies.actor(interaction)
    campaign = replies.require_campaign(interaction)
    if saved:
        rule = partial(_repeatable, saved, rule)
    try:
        played = await client.play.commit(campaign, actor, rule, interaction.id)
    except FacesWanted as wanted:
        await _ask_for_faces(interaction, _Throwing(rule, wanted, then))
        return None
    except Forbidden as refusal:
        token = client.hold(_Appeal(rule, actor, refusal))
        table = await replies.current_table(interaction)
        button = (
            Button(tr("Overrule"), overrule(token), "danger")
            if table.is_gm
            else Button(tr("Ask the GM"), appeal(token))
        )
        buttons = [
            *offers(refusal),
            button,
            *([Button(tr("Back"), back)] if back else answers.of(interaction).ways_back()),
        ]
        card = Card(str(refusal), rows=[buttons, topics.offers(interaction, table, refusal)], brief=True)
        await (replies.show if back else replies.whisper)(interaction, card)
        return None
    await present(interaction, played, then)
    return played


def _outcome(played: Played) -> str:
    move = played.move
    told = summarise(move, move.seen_events(move.events, move.seat))
    if not told and any(old is None and isinstance(new, Prompt) and new.channel for _, old, new in played.changes):
        return tr("It is posted in the channel.")
    return told or (tr("Your choice is saved.") if played.changes else tr("That changed nothing."))


async def present(interaction: Interaction, played: Played, then: Then | None = None) -> None:
    """Show a move that is on the disk, and bring its trackers up to date."""
    # The move may have changed the language, or be made from outside its campaign.
    languages.speak(played.move.settings.language)
    with replies.after_saving():
        presentation, answer = Presentation(interaction, played), answers.of(interaction)
        try:
            answer.outcome = partial(_outcome, played)
            await presentation.show(then(played.move) if then else None)
        finally:
            # The answer is remembered for long after, and would keep the whole campaign in memory.
            answer.outcome = str
            presentation.update_trackers()
        await interaction.client.portraits.post_missing(played.move, *_portrayed(played))


def _portrayed(played: Played) -> list[int]:
    return [
        new.id
        for _, old, new in played.changes
        if isinstance(old, Character) and isinstance(new, Character) and old.picture != new.picture
    ]


def _repeatable(saved: SavedCommand, rule: Rule, move: AnyMove) -> None:
    rule(move)
    if not all(len(str(value)) <= limits.FREE_TEXT for value in saved.options.values()):
        raise Refusal(tr("An option is over the limit of {limit:,} characters. Shorten it.", limit=limits.FREE_TEXT))
    move.saved_command = saved


@dataclass
class _Throwing:
    rule: Rule
    wanted: FacesWanted
    then: Then | None


def _throwing(interaction: Interaction, token: str) -> _Throwing:
    held = interaction.client.held.get(token)
    if not isinstance(held, _Throwing):
        raise Refusal(
            tr("That throw has been entered, or I have restarted since. If no card shows it, ask for it again.")
        )
    return held


async def _ask_for_faces(interaction: Interaction, throwing: _Throwing) -> None:
    token = interaction.client.hold(throwing)
    if not can_open_form(interaction):
        buttons = (
            Button(tr("Type the faces"), open_faces(token), "primary"),
            Button(tr("Throw for me"), enter_faces(token)),
        )
        await replies.show(interaction, note(str(throwing.wanted), *buttons))
    else:
        await open_faces.run(interaction, token)


@action("faces.open")
async def open_faces(interaction: Interaction, token: str) -> None:
    asking = _throwing(interaction, token).wanted.asking
    faces = Field("faces", tr("Your faces (blank: the bot throws)"), asking, required=False, limit=200)
    await show_form(interaction, tr("Real dice"), enter_faces(token), faces)


@action("faces.enter")
async def enter_faces(interaction: Interaction, token: str) -> None:
    held = _throwing(interaction, token)
    del interaction.client.held[token]
    await perform(
        interaction, held.rule, then=held.then, actor=held.wanted.answered(filled(interaction).get("faces", ""))
    )


@dataclass
class _Appeal:
    rule: Rule
    actor: Actor
    refusal: Forbidden
    asked: bool = False


def _appeal(interaction: Interaction, token: str) -> _Appeal:
    held = interaction.client.held.get(token)
    if not isinstance(held, _Appeal):
        raise Refusal(tr("That request has been dealt with, or I have restarted since. Try the move again."))
    return held


@action("appeal")
async def appeal(interaction: Interaction, token: str) -> None:
    held, table = _appeal(interaction, token), await replies.current_table(interaction)
    if held.asked:
        raise Refusal(tr("The GM has been asked. Wait for their answer."))
    held.asked = True
    card = Card(
        tr("Overrule this refusal?"),
        [str(held.refusal)],
        [[Button(tr("Overrule"), overrule(token), "danger"), Button(tr("Uphold"), uphold(token))]],
        tone="asking",
        news=tr("{player} asks the GM to overrule", player=interaction.user.display_name),
        ping=[user for user, seat in table.campaign.seats.items() if seat in table.settings.gms],
    )
    await replies.acknowledge(interaction, tr("The GM has been asked to overrule it."))
    await replies.announce(interaction, card)


async def _decide(interaction: Interaction, token: str, *, upheld: bool) -> _Appeal:
    (await replies.current_table(interaction)).gm_only(tr("Only the GM can overrule or uphold a rule."))
    held = _appeal(interaction, token)
    del interaction.client.held[token]
    # An overruled move's own card quotes the refusal.
    await replies.replace_pressed(
        interaction, note(tr("Upheld: {refusal}", refusal=held.refusal) if upheld else tr("Overruled."))
    )
    return held


@action("overrule")
async def overrule(interaction: Interaction, token: str) -> None:
    held = await _decide(interaction, token, upheld=False)
    actor = held.actor.but(
        overruled=held.actor.overruled | {held.refusal.breach.key}, now=replies.actor(interaction).now
    )
    await perform(interaction, held.rule, actor=actor)


@action("uphold")
async def uphold(interaction: Interaction, token: str) -> None:
    await _decide(interaction, token, upheld=True)
