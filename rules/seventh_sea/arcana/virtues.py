"""Setting off one's own Virtue or Wile."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.events import Event
from rules.core.names import Choice
from rules.core.table import ref
from rules.language.translate import Message, tr, tr_name, tr_text
from rules.seventh_sea.arcana import arcana_handlers
from rules.seventh_sea.character import deck
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import catalogue, spans
from rules.seventh_sea.content.arcana import Arcanum
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects import house_rules, points, triggers
from rules.seventh_sea.effects.effective_stats import EffectiveStats, Source
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.rolling import roll_requests

# Translators: typed in a command, to cancel a villain's Wile.
_CANCEL = [names.worded(Message("cancel"), "cancel")]


class ArcanumUsed(Event):
    """A character called on their Virtue or Wile."""

    tag = "ArcanumUsed"

    name: str
    arcanum: str
    """Its id."""
    against: str | None = None
    note: str = ""
    """What the book or a house rule says that it does."""
    unfilled: bool = False
    """Neither gives it a rule."""


class Way(NamedTuple):
    """One option in the menu of an Arcanum that needs a choice or a target."""

    label: str
    choice: str = ""
    target: str = ""


def in_force(table: SeaTable, hero: Hero) -> Arcanum | None:
    """A character's Arcanum, with whatever fills its blank here or came with the sheet."""
    arcanum = deck.of(table.content, hero)
    if arcanum is None or not arcanum.blank:
        return arcanum
    carried = next((feature for feature in hero.features if feature.id == arcanum.id), None)
    filling = house_rules.filled(table, arcanum.id) or carried
    if filling is None:
        return arcanum.but(unfilled=True)
    activated = tuple(effect for effect in filling.effects if effect.on == "use")
    terms = {field: getattr(filling, field) for field in ("note", "soul", "drama", "uses", "per")}
    return arcanum.but(**terms, activated=activated, targeted=any(effect.to == "target" for effect in activated))


def choices(content: Content, hero: Hero) -> Sequence[Choice[object]]:
    """What could be given as the choice for this character's Arcanum."""
    arcanum = deck.of(content, hero)
    match arcanum.handler if arcanum else "":
        case "focused":
            return arcana_handlers.SHIFTS
        case "exemplary":
            return roll_requests.known_skills(content, hero)
        case "worldly" | "resourceful":
            lacking = (
                skill
                for key, skill in content.skills.items()
                if key not in hero.skills and not skill.fields and content.offers("skills", key)
            )
            return sorted(catalogue.ids(lacking), key=lambda choice: names.fold(choice.label))
        case "insightful":
            return _CANCEL
    return []


def ways(table: SeaTable, hero: Hero) -> list[Way]:
    """How an Arcanum that needs a choice or a target could be used here."""
    arcanum = in_force(table, hero)
    if arcanum is None or arcanum.tempts:
        return []
    if not arcanum.targeted:
        return [Way(choice.label, choice.name) for choice in choices(table.content, hero)]
    others = [other for other in table.cast() if other.id != hero.id]
    seen = [other for other in others if triggers.times_used(hero, arcana_handlers.seen_through(other), "scene")]
    cancels = [
        Way(tr("Try to cancel {villain}'s Wile (1 Soul)", villain=other.name), "cancel", ref(other.id))
        for other in seen
    ]
    return [*cancels, *(Way(other.name, target=ref(other.id)) for other in others)]


def _cancel_wile(move: SeaMove, hero: Hero, insightful: Arcanum, villain: Hero) -> None:
    if not triggers.times_used(hero, arcana_handlers.seen_through(villain), "scene"):
        raise Refusal(
            tr(
                "{hero} has seen no Wile in {villain} this scene. Use Insightful on them first.",
                hero=hero.name,
                villain=villain.name,
            ),
            "no-wile-seen",
        )
    move.tell(tr("{hero} tries to cancel {villain}'s Wile", hero=hero.name, villain=villain.name), hero, villain)
    move.tell(tr("The book names no roll, so the GM says whether it works."), hero, villain)
    points.spend_soul(move, hero, Reason.FEATURE, tr_name(insightful.word))


def use(move: SeaMove, who: str = "", choice: str = "", target: str = "") -> None:
    hero = move.acting(who)
    arcanum, other = in_force(move, hero), move.find(target) if target else None
    if arcanum is None or arcanum.tempts:
        raise Refusal(
            tr("{hero} has no Virtue or Wile. A Hubris or a Flaw is set off with /arcana tempt.", hero=hero.name),
            "no-virtue",
        )
    if arcanum.passive:
        raise Refusal(
            tr(
                "{arcanum} is not set off by a command. {note}",
                arcanum=tr_name(arcanum.word),
                note=tr_text(arcanum.note),
            ),
            "passive-arcanum",
        )
    if arcanum.targeted and (other is None or other.id == hero.id):
        raise Refusal(
            tr("{arcanum} is used on someone else. Name them in target:.", arcanum=tr_name(arcanum.word)),
            "target-needed",
        )
    if arcanum.asks and not choice:
        raise Refusal(
            tr(
                "{arcanum} needs {choice}. Give that in choice:.",
                arcanum=tr_name(arcanum.word),
                choice=tr_text(arcanum.asks),
            ),
            "choice-needed",
        )
    if other and arcanum.handler == "insightful" and choice and names.exactly(limits.name(choice), _CANCEL):
        _cancel_wile(move, hero, arcanum, other)
        return
    lucky = arcana_handlers.lucky_roll(move, hero)
    stats = EffectiveStats(move.content, hero, foe=move.get(Hero, lucky.plan.target) if lucky else other)
    move.require(
        triggers.uses_left(stats, Source(arcanum)) != 0,
        spans.too_few_uses(hero.name, tr_name(arcanum.word), arcanum.per),
        Breach("no-uses-left", "Limited uses", hero.id, arcanum.detail),
    )
    with move.in_secret(hero.hidden or bool(other and other.hidden)):
        used = ArcanumUsed(
            character=hero.id,
            name=hero.name,
            arcanum=arcanum.id,
            against=other.name if other else None,
            note=arcanum.note,
            unfilled=arcanum.unfilled,
        )
        move.emit(used, hero)
        triggers.set_off(move, stats, Source(arcanum), list(arcanum.activated))
        if arcanum.handler:
            arcana_handlers.HANDLERS[arcanum.handler](
                arcana_handlers.Activation(move, arcanum, hero, other or hero, limits.text(choice, tr("choice")))
            )
    move.game.carry_on(move)
