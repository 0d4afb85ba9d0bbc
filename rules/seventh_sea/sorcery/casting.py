"""Using a power: reading what was declared, paying for it, and handing it to its handler."""

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.move import Move
from rules.dice.odds import percent
from rules.language.translate import Message, tr, tr_context, tr_plural, tr_text
from rules.seventh_sea.adventuring import actions
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import spans
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.roll_and_keep import NEVER
from rules.seventh_sea.content.sorceries import Option, Power
from rules.seventh_sea.effects import points, triggers
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.rolling import roll_requests
from rules.seventh_sea.rolling.plans import Plan, RollRequest
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp
from rules.seventh_sea.sorcery import (
    glamour,
    power_handlers,
    powers,
    sorte,
    workings,
)
from rules.seventh_sea.sorcery.events import UsesLeft
from rules.seventh_sea.sorcery.power_handlers import Cast, Casting
from rules.seventh_sea.sorcery.powers import Offer

_PAID_ON_ITS_CARD = "snatch"
_MAY_BE_LISTED: dict[Option, Message] = {"choice": Message("choice"), "text": Message("text")}


def _read(table: SeaTable, hero: Hero, offer: Offer, given: Cast) -> Cast:
    power, wanted = offer.power, offer.asks(table.content, hero)
    given = given.but(power=power.id, text=limits.text(given.text, tr("text"), 200))
    options: tuple[Option, ...] = ("target", "choice", "number", "text")
    for option in options:
        if getattr(given, option) not in ("", None) and option not in wanted and (option != "choice" or not offer.rune):
            raise Refusal(
                tr("{power} takes no {option}:. Leave it out.", power=offer.label, option=option), "option-not-taken"
            )
    if given.ask != RollRequest() and not power.rolls:
        raise Refusal(
            tr("{power} makes no roll. Leave raises:, soul:, bonus: and label: out.", power=offer.label),
            "makes-no-roll",
        )
    if given.careful and not (power.school == "Sorte" and power.rolls):
        raise Refusal(tr("Only a Sorte roll risks a Fate Lash. Leave careful: out."), "no-fate-lash")
    roll_requests.checked_raises(given.raises)
    if given.number is not None:
        limits.amount(given.number, tr("number"), least=-10_000, most=10_000)
    if offer.choice:
        given = given.but(choice=offer.choice)
    for option, what in _MAY_BE_LISTED.items():
        known = powers.listed(table, hero, power, option) if option in wanted else None
        if known is None:
            continue
        if not known and not wanted[option].optional:
            # Whatever was typed, the refusal below says more than that it is unknown.
            given = given.but(**{option: ""})
        if typed := getattr(given, option):
            laws = names.pick_all(typed, known, tr("Law")) if power.many and option == "choice" else []
            picked = power_handlers.BETWEEN_CHOICES.join(dict.fromkeys(laws)) or names.pick(typed, known, what())
            given = given.but(**{option: picked})
        elif len(known) == 1 and not wanted[option].optional:
            given = given.but(**{option: known[0].value})
    for option in offer.missing(table.content, hero, given):
        if powers.listed(table, hero, power, option) == []:
            raise Refusal(
                tr(
                    "{hero} has nothing to use {power} on. /sea cast alone lists what can be done.",
                    hero=hero.name,
                    power=offer.label,
                ),
                "nothing-to-use-on",
            )
        raise Refusal(
            tr(
                "{power} needs {option}: ({hint}). Add it, or use /sea cast alone.",
                power=offer.label,
                option=option,
                hint=tr_text(wanted[option].hint),
            ),
            "option-missing",
        )
    return given


def _targets(move: SeaMove, hero: Hero, power: Power, typed: str) -> list[Hero]:
    targets = move.find_all(typed)
    if typed and not targets:
        raise Refusal(tr("Nobody was named. Name someone in target:."), "nobody-named")
    most = EffectiveStats(move.content, hero).value(
        power.targets, heritage.ranks(move.content, hero).get(power.knack, 0)
    )
    if len(targets) > most:
        raise Refusal(
            tr_plural(
                "{power} reaches {most} at most, and {count} was named. Name fewer.",
                "{power} reaches {most} at most, and {count} were named. Name fewer.",
                len(targets),
                power=power.label,
                most=most,
            ),
            "too-many-targets",
        )
    if power.others and any(target.id == hero.id for target in targets):
        raise Refusal(
            tr("{power} is for someone else. Name another in target:.", power=power.label), "not-for-yourself"
        )
    return targets


def _pay(move: SeaMove, hero: Hero, power: Power) -> None:
    if not power.helpless:
        move.require(
            power.school == "Druidism" or not heritage.at_work(hero, heritage.QUELLED),
            tr("No sorcery works where {hero} stands, because of Thomas. Wait, or have the GM end it.", hero=hero.name),
            Breach("sorcery-quelled", "Sorcery", hero.id, "Thomas"),
        )
        move.require(
            power.actions <= actions.COMPLEX or not hero.fight.round,
            tr_plural(
                "{power} takes {count} round. Spend those turns on it, then ask the GM to allow it.",
                "{power} takes {count} rounds. Spend those turns on it, then ask the GM to allow it.",
                power.actions // 2,
                power=power.label,
            ),
            Breach("takes-several-turns", "Skirmishes", hero.id, power.id),
        )
        cost = power.actions if power.actions <= actions.COMPLEX else 0
        actions.spend(move, hero, cost, tr_context("infinitive", "use {power}", power=power.label), in_turn=cost > 0)
    if power.uses is not None:
        move.require(
            powers.uses_left(move.content, hero, power),
            spans.too_few_uses(hero.name, power.label, power.per),
            Breach("no-use-left", "Limited uses", hero.id, power.id),
        )
        if power.per == "day":
            today = hero.sorcery.today
            workings.change(move, hero, today={**today, power.id: today.get(power.id, 0) + 1})
        else:
            triggers.count_use(move, hero, power.id, power.per)
    if power.soul and power.handler != _PAID_ON_ITS_CARD:
        points.spend_soul(
            move,
            hero,
            Reason.FEATURE,
            move.content.knack_name(power.knack) or power.label,
            amount=power.soul,
            technique=True,
        )


def cast(move: SeaMove, who: str, given: Cast, *, previewing: bool = False) -> None:
    hero = move.acting(who)
    offer = powers.named(move, hero, given.power, given.choice)
    power = offer.power
    for lack in powers.unmet(move.content, hero, power):
        move.forbid(lack)
    given = _read(move, hero, offer, given)
    targets = _targets(move, hero, power, given.target)
    with move.in_secret(hero.hidden or any(target.hidden for target in targets)):
        _pay(move, hero, power)
        powers.handler_of(power).perform(Casting(move, hero, power, given, targets, previewing))
        if (
            power.per in ("day", "session")
            and (left := powers.uses_left(move.content, move.fresh(hero), power)) is not None
        ):
            move.emit(UsesLeft(character=hero.id, power=power.id, left=left), hero)
    move.game.carry_on(move)


class _Unthrown:
    def roll(self, sides: int) -> int:
        raise AssertionError("A preview stops before any die is thrown")


def _explained(plan: Plan, power: Power) -> Plan:
    notes = [*plan.notes, tr_text(power.note)]
    if power.school == "Sorte" and plan.explode_on != NEVER:
        notes.append(
            tr("{chance} risk of a Fate Lash, unless you are careful", chance=percent(sorte.lash_chance(plan)))
        )
    return plan.but(notes=tuple(notes))


def unreckoned(content: Content, plan: Plan) -> list[str]:
    """The sorcery that changes a roll's dice as they fall, and so is not in the chance that its pool gives."""
    said = {key: content.workings[key].label for key in (glamour.DOUBLING, *sorte.FATE_DICE)}
    # Translators: Of dice, which are thrown again and added when they show 10.
    said[sorte.CAREFUL] = tr("explosions")
    return [said[key] for key in plan.watched if key in said]


def preview(table: SeaTable, who: str, given: Cast) -> Plan:
    """The roll that a power would make, found by going through it on a copy that is thrown away."""
    try:
        cast(Move(table.game, table.campaign, table.actor, _Unthrown()), who, given, previewing=True)
    except power_handlers.Planned as planned:
        return _explained(planned.plan, powers.named(table, table.acting(who), given.power, given.choice).power)
    raise Refusal(tr("{power} makes no roll. Use it with /sea cast.", power=given.power), "makes-no-roll")


def _after_roll(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    parties = [hero for key in then.about if (hero := move.get(Hero, key))]
    given = Cast.model_validate_json(then.text)
    power = move.content.powers[given.power]
    outcome = powers.handler_of(power).outcome
    assert outcome, f"{power.name} rolls, so its handler needs an outcome"
    if len(parties) == len(then.about) and not (before and before.throw == roll.throw):
        outcome(Casting(move, parties[0], power, given, parties[1:]), roll, before)


FOLLOW_UPS = {"sorcery": _after_roll}
