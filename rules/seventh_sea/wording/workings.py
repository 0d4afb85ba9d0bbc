"""The words for sorcery that lasts: on a sheet, as it is laid, and as it ends."""

from typing import Any

from rules.core import names
from rules.core.narration import Wording
from rules.language.translate import Message, headed, tr, tr_name, tr_plural, tr_text
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.lore import Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import labels
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.sorceries import ADEPT, APPRENTICE, MASTER
from rules.seventh_sea.sorcery import druidism, glamour, rune_gifts, runes, sorte, working_text
from rules.seventh_sea.sorcery.events import WorkingLaid, WorkingsEnded

_WEATHER = {
    APPRENTICE: Message("Outdoors only, over 1 square mile for an hour."),
    ADEPT: Message("Outdoors only, over 3 square miles for a day."),
    MASTER: Message("Outdoors only, over 10 square miles for a week."),
}
_LAID = {
    druidism.LESSER: Message("{bearer} has one more Soul Point while this is kept: {text}"),
    druidism.GREATER: Message("{bearer} can be killed only by this: {text}"),
    druidism.BROKEN: Message("No Soul returns until day {day}"),
    druidism.FACED: Message("For this scene they can die, and have no Soul or Raises"),
    glamour.GREEN_HEALING: Message("The Green Man will heal that as the round ends"),
    glamour.RISEN: Message("{bearer} rises at dawn, whole, with Stamina and Strength a rank lower for a month"),
    rune_gifts.GIFT: Message("{bearer} has +{dice}k0 on their next roll"),
    sorte.TUGGED: Message("{text} until day {day}"),
}


def _term(working: Working, own_turn: bool) -> str:
    if working.lasts == "rounds":
        rounds = working.left - own_turn
        if rounds > 0:
            return tr_plural("{count} round", "{count} rounds", rounds)
        return tr("this turn") if working.left else tr("this round")
    terms = {"roll": tr("one roll"), "scene": tr("this scene"), "days": tr("until day {day}", day=working.left)}
    return terms.get(working.lasts, "")


def _label(content: Content, working: Working, own_turn: bool, *, text: bool = True) -> str:
    lasts, said = _term(working, own_turn), content.workings[working.name].label
    if working.number and working.name not in content.runes and not working.text:
        said += f" {working.number:+}" if content.workings[working.name].effects else f" ×{working.number}"
    if working.text and text:
        said = headed(said, working_text.shown(content, working))
    return f"{said} ({lasts})" if lasts else said


def label(content: Content, hero: Hero, working: Working, *, text: bool = True) -> str:
    """A working as a sheet lists it, with or without the words that were given with it."""
    return _label(content, working, hero.fight.turn == "own", text=text)


def in_view(content: Content, hero: Hero) -> list[str]:
    """What everyone is shown. Of one of the GM's characters, that is only what someone else has done to them."""
    shown = (each for each in hero.sorcery.workings if hero.is_players or each.caster != hero.id)
    return list(
        dict.fromkeys(label(content, hero, each, text=False) for each in shown if each.ship is None or each.caster)
    )


def as_laid(content: Content, event: WorkingLaid) -> str:
    """A working's name and term, as they were when it was laid."""
    return _label(content, event.working, event.own_turn)


def _rune_laid(content: Content, event: WorkingLaid) -> str:
    rune = content.runes[event.working.name]
    if rune.weather:
        return f"{tr_text(rune.note)} {_WEATHER[event.working.degree]()}"
    return headed(as_laid(content, event), tr_text(rune.note))


def _laid(table: SeaTable, event: WorkingLaid) -> list[str]:
    content, working, bearer, key = table.content, event.working, event.bearers[-1], event.working.name
    entry = content.workings[key]
    if event.resumed:
        return [tr("{bearer}'s {gesa} guards them again", bearer=bearer, gesa=entry.label)]
    if key in _LAID:
        return [
            _LAID[key](bearer=bearer, text=working_text.shown(content, working), day=working.left, dice=working.number)
        ]
    if key in content.runes:
        return [_rune_laid(content, event)]
    if key in content.forms:
        return [
            tr("{bearer} takes the form of {animal} until dawn", bearer=bearer, animal=entry.label),
            tr_text(entry.note),
        ]
    if key in sorte.FATE_DICE:
        return [
            # Translators: {kind} is such as "Swords Blessing" or "Cups Curse".
            tr_plural(
                "{bearer} gains {count} {kind} Die",
                "{bearer} gains {count} {kind} Dice",
                working.number,
                bearer=bearer,
                kind=entry.label,
            )
        ]
    if key in sorte.STRETCHED:
        return [
            tr(
                "{bearer} has {dice:+}k0 on their next roll of {suit}",
                bearer=bearer,
                dice=working.number,
                suit=tr_name(sorte.STRETCHED[key], labels.SUIT),
            )
        ]
    match key:
        case runes.RUIN:
            return [tr("{bearer}'s next action has +{penalty} TN", bearer=bearer, penalty=2 * working.rank)]
        case heritage.SOWN:
            return [
                tr(
                    "{skill} is a rank lower today, and a rank higher on day {day}",
                    skill=content.skill_name(working.text),
                    day=working.left,
                )
            ]
        case heritage.REAPED:
            return [
                tr(
                    "Høst: {bearer}'s {skill} is a rank higher until day {day}",
                    bearer=bearer,
                    skill=content.skill_name(working.text),
                    day=working.left,
                )
            ]
        case rune_gifts.TO_SHARE:
            return [
                tr_plural(
                    "Storsæd: {count} die for those who saw it",
                    "Storsæd: {count} dice for those who saw it",
                    working.number,
                )
            ]
    return (
        [tr("Lasts: {term}", term=_term(working, event.own_turn))]
        if working.lasts in ("rounds", "scene", "days")
        else []
    )


def _ended(table: SeaTable, event: WorkingsEnded) -> list[str]:
    # What follows from a working's running out says enough of its end.
    unsaid = table.game.hooks.endings if event.ran_out else {}
    ended = list(dict.fromkeys(table.content.workings[key].label for key in event.workings if key not in unsaid))
    if not ended:
        return []
    return [
        tr_plural(
            "{effects} ends for {name}",
            "{effects} end for {name}",
            len(ended),
            effects=names.listing(ended),
            name=event.name,
        )
    ]


WORDINGS: tuple[Wording[Any], ...] = (Wording(WorkingLaid, _laid), Wording(WorkingsEnded, _ended))
