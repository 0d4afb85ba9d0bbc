"""Druidism: ascendancy, auspices and gesa."""

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.names import Choice
from rules.language.translate import Message, tr, tr_context, tr_plural
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.lore import Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.effects import points, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.rolling.rolls import Rethrow, Roll
from rules.seventh_sea.sorcery import power_handlers, undoing, workings
from rules.seventh_sea.sorcery.power_handlers import Casting, PowerHandler

LESSER, GREATER, BROKEN, FACED = "Lesser Gesa", "Greater Gesa", "Broken Gesa", "Face the weakness"
NONE_ASCENDANT = "None"
_NO_SEASON = Message("None: the new moon or the Prophet's Mass")
_TN = {LESSER: 20, GREATER: 40}
_BY_ONE_DRUID = {LESSER: 3, GREATER: 1}
_ON_ONE_BEARER = {LESSER: 2, GREATER: 1}


def _ascendancies(table: SeaTable, hero: Hero) -> list[Choice[str]]:
    seasons = catalogue.ids(knack for knack in table.content.knacks.values() if knack.school == "Druidism")
    return [*seasons, names.worded(_NO_SEASON, NONE_ASCENDANT, (NONE_ASCENDANT,))]


def _ascendant(casting: Casting) -> str:
    """The ascendant Knack. The bot keeps no calendar, so it is the one that the druid last named."""
    knack = casting.given.choice or casting.hero.sorcery.ascendant or NONE_ASCENDANT
    workings.change(casting.move, casting.caster, ascendant=knack)
    return knack


def has_auspices(druid: Hero, roll: Roll) -> bool:
    return druid.name in roll.throw.auspices


def _auspices(casting: Casting) -> None:
    knack, before = _ascendant(casting), power_handlers.latest(casting, casting.target)
    season = casting.move.content.knack_name(knack)
    if not (rank := casting.knack(knack)):
        if knack == NONE_ASCENDANT:
            lack = tr("No Knack is ascendant, so Auspices would add nothing.")
        else:
            lack = tr(
                "{druid} has no rank in {season}, so Auspices would add nothing.",
                druid=casting.caster.name,
                season=season,
            )
        advice = tr("If the hour or season has turned, say so in choice:.")
        raise Refusal(f"{lack} {advice}", "auspices-add-nothing")
    why = tr("{druid}'s Auspices", druid=casting.caster.name)
    casting.move.require(
        not has_auspices(casting.caster, before),
        tr("That roll already has {druid}'s Auspices. Wait for another.", druid=casting.caster.name),
        Breach("auspices-given", "Sorcery", casting.caster.id, casting.power.id),
    )
    thrown = before.throw.but(
        extras=(*before.throw.extras, (why, rank)), auspices=(*before.throw.auspices, casting.caster.name)
    )
    remark = tr("{season} is ascendant: {total} + {rank}", season=season, total=before.total, rank=rank)
    power_handlers.amend(casting.move, before, thrown, Rethrow(cause="feature", was=before.total, remark=remark))


def _pronounce(casting: Casting) -> None:
    move, name, hero, bearer = casting.move, casting.power.id, casting.hero, casting.target
    gesa = casting.power.label
    kind = (GREATER, FACED) if name == GREATER else (LESSER,)
    move.require(
        sum(each.caster == hero.id and each.name in kind for _, each in workings.everywhere(move))
        < _BY_ONE_DRUID[name],
        tr(
            "{hero} already keeps {most} {gesa}, the most that a druid can. End one first.",
            hero=hero.name,
            most=_BY_ONE_DRUID[name],
            gesa=gesa,
        ),
        Breach("druid-keeps-too-many-gesa", "Sorcery", hero.id, name),
    )
    borne = sum(each.name in kind for each in bearer.sorcery.workings)
    move.require(
        borne < _ON_ONE_BEARER[name],
        tr(
            "{bearer} already bears {most} {gesa}, the most that anyone can. Choose someone else.",
            bearer=bearer.name,
            most=_ON_ONE_BEARER[name],
            gesa=gesa,
        ),
        Breach("bears-too-many-gesa", "Sorcery", bearer.id, name),
    )
    if name == LESSER:
        cost = limits.amount(casting.given.number or 0, tr("Soul that a Lesser Gesa costs"), most=3)
        points.spend_soul(move, hero, Reason.FEATURE, gesa, amount=cost, technique=True)
    casting.throw(
        casting.plan(
            _ascendant(casting),
            "Awareness",
            _TN[name],
            tr_context("after a name", "lays a {gesa} on {bearer}", gesa=gesa, bearer=bearer.name),
        )
    )


def _bind(casting: Casting) -> None:
    casting.lay(casting.target, casting.working(text=casting.given.text), beside=True)


def _breakable(table: SeaTable, hero: Hero) -> list[Choice[str]]:
    borne = undoing.labelled(table).items()
    return [Choice(each.text, label) for label, (bearer, each) in borne if bearer.id == hero.id and each.name == LESSER]


def _break(casting: Casting) -> None:
    move = casting.move
    hero, gesa = undoing.labelled(move)[casting.given.choice]
    casting.announce(text=gesa.text)
    points.move_soul(move, hero, -EffectiveStats(casting.move.content, hero).soul, Reason.BROKEN_GESA)
    hero = workings.replace(move, hero, gesa, None)
    # The sun must rise and then set, which takes the whole of the next story day.
    casting.lay(hero, workings.timed(move, hero, Working(name=BROKEN), "days", 2))


def _end_broken_gesa(move: SeaMove, hero: Hero, broken: Working) -> None:
    move.change(hero, soul_spent=EffectiveStats(move.content, hero).soul_most)
    move.tell(tr("{hero} can regain Soul again", hero=hero.name), hero)


def spare_by_gesa(move: SeaMove, hero: Hero, amount: int) -> None:
    """Hold the bearer of a Greater Gesa at Out. Any more Wounds would kill them as soon as it ended."""
    if heritage.at_work(hero, GREATER) and hero.wounds > (
        most := wounds.track(move, EffectiveStats(move.content, hero))[-1].upto
    ):
        move.change(hero, wounds=most)
        move.tell(
            tr_plural(
                "The Greater Gesa keeps {hero} alive, at {count} Wound",
                "The Greater Gesa keeps {hero} alive, at {count} Wounds",
                most,
                hero=hero.name,
            ),
            hero,
        )


def _face(casting: Casting) -> None:
    hero = casting.hero
    if (gesa := heritage.at_work(hero, GREATER)) is None:
        raise Refusal(tr("{hero} bears no Greater Gesa. Name its bearer in as:.", hero=hero.name), "no-greater-gesa")
    casting.announce(text=gesa.text)
    faced = gesa.but(name=FACED, lasts="scene")
    casting.emit(workings.laid([workings.replace(casting.move, hero, gesa, faced)], faced))


def _resume_gesa(move: SeaMove, hero: Hero, faced: Working) -> None:
    if wounds.level(move, hero).name != "Dead":
        gesa = faced.but(name=GREATER, lasts="ever")
        move.emit(workings.laid([workings.lay(move, hero, gesa)], gesa).but(resumed=True), hero)


ENDINGS = {BROKEN: _end_broken_gesa, FACED: _resume_gesa}
HANDLERS = {
    "auspices": PowerHandler(_auspices, choice=_ascendancies),
    "break gesa": PowerHandler(_break, choice=_breakable),
    "weakness": PowerHandler(_face, at_hand=lambda table, hero: heritage.at_work(hero, GREATER)),
    "lesser gesa": PowerHandler(_pronounce, choice=_ascendancies, outcome=power_handlers.on_success(_bind)),
    "greater gesa": PowerHandler(_pronounce, choice=_ascendancies, outcome=power_handlers.on_success(_bind)),
}
