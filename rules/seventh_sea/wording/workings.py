"""The words for sorcery that lasts: on a sheet, as it is laid, and as it ends."""

from typing import Any

from rules.core import names
from rules.core.narration import Wording
from rules.core.plurals import plural
from rules.language.translate import tr
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.lore import Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.sorceries import ADEPT, APPRENTICE, MASTER
from rules.seventh_sea.sorcery import druidism, glamour, rune_gifts, runes, sorte
from rules.seventh_sea.sorcery.events import WorkingLaid, WorkingsEnded

_WEATHER = {
    APPRENTICE: "1 square mile for an hour",
    ADEPT: "3 square miles for a day",
    MASTER: "10 square miles for a week",
}
_LAID = {
    druidism.LESSER: "{bearer} has one more Soul Point while this is kept: {working.text}",
    druidism.GREATER: "{bearer} can be killed only by this: {working.text}",
    druidism.BROKEN: "No Soul returns until day {working.left}",
    druidism.FACED: "For this scene they can die, and have no Soul or Raises",
    glamour.GREEN_HEALING: "The Green Man will heal that as the round ends",
    glamour.RISEN: "{bearer} rises at dawn, whole, with Stamina and Strength a rank lower for a month",
    rune_gifts.GIFT: "{bearer} has +{working.number}k0 on their next roll",
    sorte.TUGGED: "{working.text} until day {working.left}",
}


def _term(working: Working, own_turn: bool) -> str:
    if working.lasts == "rounds":
        rounds = working.left - own_turn
        return plural(rounds, "round") if rounds > 0 else tr("this turn") if working.left else tr("this round")
    terms = {"roll": tr("one roll"), "scene": tr("this scene"), "days": tr("until day {left}", left=working.left)}
    return terms.get(working.lasts, "")


def _label(content: Content, working: Working, own_turn: bool, *, text: bool = True) -> str:
    lasts, said = _term(working, own_turn), content.workings[working.name].name
    if working.number and working.name not in content.runes and not working.text:
        said += f" {working.number:+}" if content.workings[working.name].effects else f" ×{working.number}"
    if working.text and text:
        names_a_skill = working.name in (heritage.SOWN, heritage.REAPED)
        said += f": {content.skill_name(working.text) if names_a_skill else working.text}"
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
        return tr("{note} Outdoors only, over {weather}.", note=rune.note, weather=_WEATHER[event.working.degree])
    return f"{as_laid(content, event)}: {rune.note}"


def _laid(table: SeaTable, event: WorkingLaid) -> list[str]:
    content, working, bearer, key = table.content, event.working, event.bearers[-1], event.working.name
    entry = content.workings[key]
    if event.resumed:
        return [tr("{bearer}'s {entry} guards them again", bearer=bearer, entry=entry.name)]
    if key in _LAID:
        return [_LAID[key].format(bearer=bearer, working=working)]
    if key in content.runes:
        return [_rune_laid(content, event)]
    if key in content.forms:
        return [tr("{bearer} takes the form of {entry} until dawn", bearer=bearer, entry=entry.name), entry.note]
    if key in sorte.FATE_DICE:
        return [
            tr(
                "{bearer} gains {plural}",
                bearer=bearer,
                plural=plural(working.number, f"{entry.name} Die", f"{entry.name} Dice"),
            )
        ]
    if key in sorte.STRETCHED:
        return [
            tr(
                "{bearer} has {number:+}k0 on their next roll of {stretched}",
                bearer=bearer,
                number=working.number,
                stretched=sorte.STRETCHED[key],
            )
        ]
    match key:
        case runes.RUIN:
            return [tr("{bearer}'s next action has +{value} TN", bearer=bearer, value=2 * working.rank)]
        case heritage.SOWN:
            return [
                tr(
                    "{skill} is a rank lower today, and a rank higher on day {left}",
                    skill=content.skill_name(working.text),
                    left=working.left,
                )
            ]
        case heritage.REAPED:
            return [
                tr(
                    "Høst: {bearer}'s {skill} is a rank higher until day {left}",
                    bearer=bearer,
                    skill=content.skill_name(working.text),
                    left=working.left,
                )
            ]
        case rune_gifts.TO_SHARE:
            return [tr("Storsæd: {plural} for those who saw it", plural=plural(working.number, "die", "dice"))]
    return [f"Lasts: {_term(working, event.own_turn)}"] if working.lasts in ("rounds", "scene", "days") else []


def _ended(table: SeaTable, event: WorkingsEnded) -> list[str]:
    # What follows from a working's running out says enough of its end.
    unsaid = table.game.hooks.endings if event.ran_out else {}
    ended = list(dict.fromkeys(table.content.workings[key].name for key in event.workings if key not in unsaid))
    if len(ended) == 1:
        return [tr("{ended} ends for {name}", ended=ended[0], name=event.name)]
    return [tr("{ended} end for {name}", ended=names.listing(ended), name=event.name)] if ended else []


WORDINGS: tuple[Wording[Any], ...] = (Wording(WorkingLaid, _laid), Wording(WorkingsEnded, _ended))
