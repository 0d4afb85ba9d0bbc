"""Notes where they meet the rest of play: handouts, passed notes, and the way to them from a sheet or a tracker."""

from bot.cards import text
from bot.cards.card import Button, Card
from bot.cards.routes import Route
from rules.campaigns import note_reading
from rules.campaigns.notes import Handout, NotePassed
from rules.campaigns.sessions import SessionSummed
from rules.core import names
from rules.core.campaign import Character, Scene
from rules.core.events import Event
from rules.core.table import AnyTable
from rules.language.translate import tr

# The actions are in the cog, which these cards' callers cannot import.
SHOW_NOTE = "note.show"
NOTES_ABOUT = "note.about"
SCENE_PICTURE = "scene.picture"


def _handout(event: Handout) -> Card:
    footer = tr("A handout about {subject}", subject=event.about) if event.about else tr("A handout")
    return Card(
        event.title, prose=text.Markup(event.text), picture=event.picture, footer="" if event.read_out else footer
    )


def _passed(table: AnyTable, event: NotePassed) -> Card:
    users = (table.campaign.user(table.character(key).seat) for key in event.characters)
    return Card(
        tr("A note is passed to {characters}", characters=names.listing(event.names)),
        rows=[[Button(tr("Read it"), Route(SHOW_NOTE, (event.note,)), "primary")]],
        ping=list(dict.fromkeys(filter(None, users))),
        brief=True,
    )


def own_card(table: AnyTable, event: Event) -> Card | None:
    """The card of an event that has a message to itself."""
    if isinstance(event, SessionSummed):
        return Card(tr("The session in brief"), prose=text.Markup(event.summary))
    if isinstance(event, Handout):
        return _handout(event)
    return _passed(table, event) if isinstance(event, NotePassed) else None


def notes_button(table: AnyTable, subject: Character | Scene) -> list[Button]:
    """No button if this person can read no note about it."""
    count = len(note_reading.about(table, subject.id))
    return [Button(tr("Notes ({count})", count=count), Route(NOTES_ABOUT, (subject.id,)))] if count else []


def scene_buttons(table: AnyTable, scene: Scene) -> list[Button]:
    """The picture is a button away, since a tracker is posted anew each round and must fit a phone's screen."""
    picture = [Button(tr("Picture"), Route(SCENE_PICTURE, (scene.id,)))] if scene.picture else []
    return [*picture, *notes_button(table, scene)]
