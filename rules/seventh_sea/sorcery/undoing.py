"""Ending sorcery early: by its caster's will, or by the Legend of Thomas."""

from dataclasses import replace
from functools import partial

from rules.core import names
from rules.core.errors import Breach, Refusal
from rules.core.names import Choice
from rules.language.languages import ENGLISH, speaking
from rules.language.translate import Message, book_name, headed, tr, tr_name
from rules.seventh_sea.character.lore import Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.sorceries import ADEPT
from rules.seventh_sea.sorcery import power_handlers, working_text, workings
from rules.seventh_sea.sorcery.power_handlers import Casting, PowerHandler

Borne = tuple[Hero, Working]

JUST_CAST = book_name("just cast")
"""The choice of sorcery that leaves nothing at work, such as a bolt or a portal."""


def _label(content: Content, hero: Hero, working: Working) -> str:
    label = headed(hero.name, content.workings[working.name].label)
    return f"{label}, {working_text.shown(content, working)}" if working.text and not working.ship else label


def labelled(table: SeaTable) -> dict[str, Borne]:
    """Every working that this person may know of, by its English label.

    Of the GM's characters a player knows only their own doing.
    """
    own = {hero.id for hero in table.all(Hero) if table.controls(hero)}
    here = {hero.id for hero in table.cast()}
    with speaking(ENGLISH.code):
        return {
            _label(table.content, hero, each): (hero, each)
            for hero, each in workings.everywhere(table)
            if table.visible(hero) and (hero.is_players or hero.id in here or own & {hero.id, each.caster})
        }


def choices(content: Content, borne: dict[str, Borne]) -> list[Choice[str]]:
    found = []
    for key, (hero, working) in borne.items():
        entry = content.workings[working.name]
        aliases = (entry.label, entry.name, entry.id)
        found.append(Choice(key, key, aliases, translated=partial(_label, content, hero, working)))
    return found


def endable(table: SeaTable, caster: Hero | None) -> list[Choice[str]]:
    """The workings that this person may end: any for the GM, and otherwise the caster's own, except Sorte."""

    def own(working: Working) -> bool:
        return (
            caster is not None
            and working.caster == caster.id
            and table.content.workings[working.name].school != "Sorte"
        )

    return choices(
        table.content, {label: borne for label, borne in labelled(table).items() if table.is_gm or own(borne[1])}
    )


def lift(move: SeaMove, label: str) -> None:
    bearer, working = labelled(move)[label]
    workings.end(move, bearer, lambda each: each == working or (each.ship and each.name == working.name))


def dispel(move: SeaMove, typed: str) -> None:
    lift(move, names.pick(typed, endable(move, move.active(move.seat)), tr("working that you can end")))
    move.game.carry_on(move)


def _is_sorcery(content: Content, working: Working) -> bool:
    """Whether Thomas can cancel it. Druidism is not sorcery, and a scar or a sickness has no caster."""
    return working.caster is not None and content.workings[working.name].school != "Druidism"


def _cancellable(table: SeaTable, hero: Hero) -> list[Choice[str]]:
    here = {hero.id, *(other.id for other in table.cast())}
    at_work = {k: v for k, v in labelled(table).items() if v[0].id in here and _is_sorcery(table.content, v[1])}
    return [
        *choices(table.content, at_work),
        names.worded(Message("What was just cast, and does not last"), JUST_CAST, (JUST_CAST, tr_name(JUST_CAST))),
    ]


def _must_leave_no_doubt(casting: Casting) -> None:
    """With no choice given, somebody else's working could be meant, and would outlast the Soul Point."""
    mage = casting.caster
    within_reach = {mage.id} if casting.power.degree < ADEPT else {mage.id, *(one.id for one in casting.move.cast())}
    meant = [
        _label(casting.move.content, bearer, working)
        for bearer, working in labelled(casting.move).values()
        if bearer.id in within_reach and working.caster != mage.id and _is_sorcery(casting.move.content, working)
    ]
    if meant:
        raise Refusal(
            tr(
                "Which sorcery? In choice: name {workings}, or “{just_cast}” if it does not last.",
                workings=names.listing(meant, "or"),
                just_cast=tr_name(JUST_CAST),
            ),
            "which-sorcery",
        )


def _cancel(casting: Casting) -> None:
    if not casting.given.choice:
        _must_leave_no_doubt(casting)
    casting.announce()
    if casting.given.choice in ("", JUST_CAST):
        casting.tell(tr("The sorcery fails if its Knack is of rank {rank} or less", rank=casting.rank))
        return
    bearer, working = labelled(casting.move)[casting.given.choice]
    if casting.power.degree < ADEPT and bearer.id != casting.caster.id:
        raise Refusal(
            tr("The Apprentice power throws off only what is on you. Use Thomas Adept for others."), "only-on-yourself"
        )
    casting.move.require(
        working.rank <= casting.rank,
        tr(
            "{working} was made with a Knack above Thomas {rank}. Nothing can be done about it.",
            working=casting.move.content.workings[working.name].label,
            rank=casting.rank,
        ),
        Breach("knack-too-high", "Knacks", casting.caster.id, working.name),
    )
    lift(casting.move, casting.given.choice)


def _quell(casting: Casting) -> None:
    within = {hero.id: hero for hero in (casting.caster, *casting.targets)}
    power_handlers.use_and_lay(replace(casting, targets=list(within.values())))
    for hero in within.values():
        workings.end(
            casting.move, hero, lambda each: _is_sorcery(casting.move.content, each) and each.name != casting.power.id
        )


HANDLERS = {
    "cancel": PowerHandler(_cancel, choice=_cancellable, at_hand=lambda table, hero: True),
    "quell": PowerHandler(_quell),
}
