"""Starting a campaign, and its GMs, channels and options."""

import re
from collections.abc import Container

from rules.campaigns import relocation, scenes
from rules.core import limits
from rules.core.campaign import CardStyle, Settings
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.model import swap
from rules.core.move import AnyMove
from rules.core.table import AnyTable
from rules.language.languages import ENGLISH, speaking
from rules.language.translate import tr, tr_name

CUSTOM_EMOJI = re.compile(r"<a?:\w{2,32}:(\d{15,20})>")


class CampaignStarted(Event):
    tag = "CampaignStarted"

    name: str
    title: str


class GmsChanged(Event):
    tag = "GmsChanged"

    gms: tuple[int, ...]


def start(move: AnyMove, name: str | None, language: str = ENGLISH.code) -> None:
    name, channel = limits.name(name or move.game.title), move.actor.parent or move.actor.channel
    move.put(Settings(name=name, gms=(move.seat,), channels=(channel,), language=language))
    move.emit(CampaignStarted(name=name, title=move.game.title))
    with speaking(language):
        scenes.start(move, None)
    move.undoable = False


def link(move: AnyMove, channel: int, channel_name: str) -> None:
    must_administer(move, tr("Only the GM or a server manager can link channels."))
    settings = move.settings
    if channel in settings.channels:
        raise Refusal(
            tr("#{channel} is already linked to {campaign}.", channel=channel_name, campaign=settings.name),
            "channel-already-linked",
        )
    move.change(settings, channels=(*settings.channels, channel))
    move.tell(tr("#{channel} now plays {campaign}", channel=channel_name, campaign=settings.name))


def unlink(move: AnyMove, channel: int, channel_name: str, threads: Container[int]) -> None:
    """The channel's own scene ends. Those in its `threads` wait for another channel, fights and all."""
    must_administer(move, tr("Only the GM or a server manager can unlink channels."))
    settings = move.settings
    if channel not in settings.channels:
        raise Refusal(
            tr("#{channel} is not linked to {campaign}.", channel=channel_name, campaign=settings.name),
            "channel-not-linked",
        )
    if settings.channels == (channel,):
        raise Refusal(tr("A campaign needs one channel. Link another first, or use /campaign delete."), "last-channel")
    move.change(settings, channels=swap(settings.channels, channel, None))
    move.tell(tr("#{channel} no longer plays {campaign}", channel=channel_name, campaign=settings.name))
    for scene in move.all(move.game.scene):
        if scene.channel == channel:
            scenes.close(move, scene)
        elif scene.channel in threads:
            relocation.set_aside(move, scene)
            move.tell(tr("{scene} waits for a channel: open it elsewhere with /scene start.", scene=scene.name))


def may_administer(table: AnyTable) -> bool:
    """A server manager always may, so that a campaign whose GM has left is never stranded."""
    return table.is_gm or table.actor.manages_server


def must_administer(table: AnyTable, cause: str) -> None:
    """Refuse anyone else, with a sentence that says what only these can do."""
    if not may_administer(table):
        raise Refusal(tr("{cause} Ask one of them.", cause=cause), "gm-or-manager-only")


def seated_gms(table: AnyTable) -> tuple[int, ...]:
    """The GMs' seats, less those of people who have erased themselves."""
    return tuple(seat for seat in table.settings.gms if table.campaign.user(seat))


def name_gm(move: AnyMove, user: int, how: str = "replace") -> None:
    must_administer(move, tr("Only the GM or a server manager can name a GM."))
    seat = move.seat_of(user)
    others = tuple(gm for gm in seated_gms(move) if gm != seat)
    gms = {"replace": (seat,), "add": (*others, seat), "remove": others}[how]
    if not gms:
        raise Refusal(tr("A campaign needs a GM. Name another first."), "last-gm")
    move.change(move.settings, gms=gms)
    move.emit(GmsChanged(gms=gms))
    # Otherwise a GM whom a manager has just replaced could simply take it back.
    move.undoable = False


def emoji_key(emoji: str) -> str:
    """The form in which emoji compare: a custom one's id, or any other without its optional variation selector."""
    custom = CUSTOM_EMOJI.fullmatch(emoji)
    return custom[1] if custom else emoji.replace("\ufe0f", "")


def describe_dice(settings: Settings) -> str:
    return tr("Players throw real dice and type the faces") if settings.real_dice else tr("The bot throws all dice")


def describe_cards(settings: Settings) -> str:
    return tr("Cards show dice as pictures") if settings.cards == "pictures" else tr("Cards use words alone")


def set_options(
    move: AnyMove,
    *,
    name: str | None = None,
    emoji: str | None = None,
    real_dice: bool | None = None,
    cards: CardStyle | None = None,
) -> None:
    move.gm_only(tr("Only the GM can change the campaign's options."))
    if real_dice is not None:
        move.tell(describe_dice(move.change(move.settings, real_dice=real_dice)))
    if cards is not None:
        move.tell(describe_cards(move.change(move.settings, cards=cards)))
    if name is not None:
        move.tell(
            tr(
                "The campaign is now called {campaign}",
                campaign=move.change(move.settings, name=limits.name(name)).name,
            )
        )
    if emoji is not None:
        emoji = limits.name(emoji, tr("emoji"))
        # Its tables take 3 MiB, and most bots never need them.
        import emoji as unicode_emoji

        if emoji.startswith(":"):
            emoji = unicode_emoji.emojize(emoji, language="alias")
        if not (CUSTOM_EMOJI.fullmatch(emoji) or unicode_emoji.is_emoji(emoji_key(emoji))):
            raise Refusal(
                tr("“{emoji}” is not one emoji. Pick one from Discord's emoji picker.", emoji=emoji[: limits.NAME]),
                "not-an-emoji",
            )
        move.change(move.settings, emoji=emoji)
        shown = f":{emoji.split(':')[1]}:" if CUSTOM_EMOJI.fullmatch(emoji) else emoji
        move.tell(tr("The GM's {emoji} now gives 1 {token}", emoji=shown, token=tr_name(move.game.token)))
