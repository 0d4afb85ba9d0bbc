"""Getting Soul, health and Integrity back: rest, Medicine, devotion, sermons and confession."""

from functools import partial

from rules.campaigns import approvals, sessions
from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.model import swap
from rules.core.names import Choice
from rules.dice.labels import tell_label
from rules.language.languages import ENGLISH, speaking
from rules.language.translate import Message, tr, tr_context, tr_name, tr_plural
from rules.seventh_sea.adventuring import conditions, reputation
from rules.seventh_sea.character.sheet import Hero, Sin
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.effects import amount_dice, defences, points, triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.rolling import checks, plans, roll_requests, rolls
from rules.seventh_sea.rolling.plans import Part, RollRequest, SoulUse
from rules.seventh_sea.rolling.roll_requests import RollOptions
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp

MONTH = 30
_SIN = Message("{act}, day {day} (-{points})")


def _at_leisure(move: SeaMove, hero: Hero) -> Hero:
    move.require(
        not hero.fight.round,
        tr("{hero} is in a skirmish, and this takes time. End the skirmish first.", hero=hero.name),
        Breach("in-a-skirmish", "Skirmishes", hero.id),
    )
    return hero


def pay_stipends(move: SeaMove, hero: Hero) -> None:
    day, hero = move.settings.day, move.fresh(hero)
    if (months := (day - (hero.paid_on or day)) // MONTH) > 0:
        hero = move.change(hero, paid_on=hero.paid_on + months * MONTH)
        triggers.fire(move, EffectiveStats(move.content, hero, values={"months": months}), "month")


def _resting(table: SeaTable, who: str) -> list[Hero]:
    """Those named, or else one's own hero. From the GM it is everyone here, or between scenes the whole party."""
    if table.is_gm and not who:
        return checks.present_or_party(table)
    return [table.must_control(hero) for hero in table.find_all(who) or [table.subject(None)]]


def _sleep(move: SeaMove, hero: Hero, nights: int, last: int) -> None:
    """What some nights of rest give back. `last` is the story day on which the last of them falls."""
    hero = move.change(hero, rested_on=last)
    stats = EffectiveStats(move.content, hero)
    if hero.wounds and wounds.level(move, hero).name != "Dead":
        wounds.heal(move, hero, nights * stats.stat("Rest", 2 * stats.trait("Stamina") + stats.insight_rank))
    if fasted := hero.conditions.get("Fasting"):
        move.tell(tr("{hero} is fasting, so no Soul returns", hero=hero.name), hero)
        if fasted > stats.trait("Stamina"):
            hurt(move, hero, "2k1")
    elif hero.soul_spent:
        points.move_soul(move, hero, stats.soul_most, Reason.REST)
    conditions.set_level(move, hero, "Fatigued", 0)
    pay_stipends(move, hero)


def _announce(move: SeaMove, sleepers: list[Hero], nights: int) -> None:
    listed = names.listing([hero.name for hero in sleepers])
    move.tell(
        tr("A night's rest for {heroes}", heroes=listed)
        if nights == 1
        else tr_plural(
            "{count:,} night's rest for {heroes}", "{count:,} nights' rest for {heroes}", nights, heroes=listed
        ),
        *sleepers,
    )


def _must_not_be_fasting(sleepers: list[Hero], nights: int) -> None:
    for hero in sleepers:
        if nights > 1 and "Fasting" in hero.conditions:
            raise Refusal(
                tr(
                    "{hero} is fasting, which is settled a night at a time. End the fast, or name the others.",
                    hero=hero.name,
                ),
                "fasting",
            )


def unslept(hero: Hero, nights: int, day: int) -> int:
    """How many of the nights just before a story day a hero has still to rest."""
    return max(0, min(nights, day - 1 - hero.rested_on))


def rest(move: SeaMove, who: str, nights: int = 1) -> None:
    """A night's rest, once in each story day. A longer rest also moves the story on by its nights."""
    if limits.amount(nights, tr("number of nights")) > 1:
        _rest_for(move, _resting(move, who), nights)
        return
    sleepers, day = _resting(move, who), move.settings.day
    if not who:
        sleepers = [hero for hero in sleepers if hero.rested_on != day] or sleepers
    for hero in sleepers:
        _at_leisure(move, hero)
        move.require(
            hero.rested_on != day,
            tr("{hero} has rested on day {day}. The GM moves on with /day.", hero=hero.name, day=day),
            Breach("already-rested", "Healing", hero.id),
        )
    _announce(move, sleepers, 1)
    for hero in sleepers:
        _sleep(move, hero, 1, day)


def _rest_for(move: SeaMove, sleepers: list[Hero], nights: int) -> None:
    _must_not_be_fasting([_at_leisure(move, hero) for hero in sleepers], nights)
    move.require(
        move.is_gm,
        tr_plural(
            "A rest of {count:,} night moves the story on for everyone. Ask the GM.",
            "A rest of {count:,} nights moves the story on for everyone. Ask the GM.",
            nights,
        ),
        Breach("gm-moves-the-story", "Healing"),
    )
    _announce(move, sleepers, nights)
    sessions.advance(move, nights)
    day = move.settings.day
    for hero in sleepers:
        _sleep(move, hero, unslept(hero, nights, day), day - 1)


def rest_through(move: SeaMove, nights: int, day: int) -> None:
    """Settle the nights that have just passed, up to a story day, for those who did not rest in them."""
    if day != move.settings.day:
        raise Refusal(tr("The story has moved on since then. Use /sea rest."), "day-is-past")
    sleepers = [_at_leisure(move, hero) for hero in _resting(move, "") if unslept(hero, nights, day)]
    if not sleepers:
        raise Refusal(tr("Those nights have been rested already. The GM moves on with /day."), "already-rested")
    # One hero's fast need not keep the others from their rest.
    fed = [hero for hero in sleepers if nights == 1 or "Fasting" not in hero.conditions]
    _must_not_be_fasting(fed or sleepers, nights)
    _announce(move, fed, max(unslept(hero, nights, day) for hero in fed))
    for hero in fed:
        _sleep(move, hero, unslept(hero, nights, day), day - 1)


def hurt(move: SeaMove, hero: Hero, amount: str, *, reduced: bool = False) -> None:
    """Wounds from outside an attack, as a number or as dice."""
    pool = Pool.read(amount)
    total = pool.flat
    if pool.rolled or pool.kept:
        limits.amount(min(pool.rolled, pool.kept), tr("number of dice"), most=limits.DICE)
        total = max(0, amount_dice.throw(move, hero, pool, "mishap"))
    limits.amount(total, tr("number of Wounds"), least=0, most=100_000)
    if reduced and (reduction := defences.reduction(move.content, hero)).total:
        total = max(0, total - reduction.total)
        move.emit(wounds.DamageReduced(character=hero.id, reduction=reduction), hero)
    wounds.suffer(move, hero, total)
    move.change(hero, fresh_wounds=total)


def change_wounds(
    move: SeaMove, who: str, take: str, heal: int | None, to: int | None, *, reduced: bool, label: str = ""
) -> None:
    if (bool(take), heal is not None, to is not None).count(True) != 1:
        raise Refusal(
            tr("Wounds are taken, healed or set. Give just one of take:, heal: and set:."), "one-change-of-wounds"
        )
    heroes = [move.must_control(hero) for hero in move.find_all(who) or [move.subject(None)]]
    for hero in heroes:
        if take:
            hurt(move, hero, take, reduced=reduced)
            continue
        with approvals.unless_unusual(move):
            if heal is not None:
                wounds.heal(move, hero, limits.amount(heal))
            else:
                total = limits.amount(to or 0, tr("number of Wounds"), least=0)
                wounds.announce(move, move.change(hero, wounds=total, fresh_wounds=0))
    tell_label(move, label, secret=all(hero.hidden for hero in heroes))
    move.game.carry_on(move)


def treat(move: SeaMove, who: str, patient: str, raises: int = 0, soul: SoulUse = "", label: str = "") -> None:
    healer = checks.able(move, move.acting(who))
    hurting, day = move.find(patient) if patient else healer, move.settings.day
    _at_leisure(move, healer)
    _at_leisure(move, hurting)
    if not hurting.wounds:
        raise Refusal(tr("{patient} has no Wounds. Name another patient.", patient=hurting.name), "not-wounded")
    move.require(
        wounds.level(move, hurting).name != "Dead",
        tr("{patient} is past Medicine. Only the GM can help.", patient=hurting.name),
        Breach("patient-dead", "Healing", hurting.id),
    )
    move.require(
        hurting.treated_on != day,
        tr("{patient} has been treated on day {day}. Try again tomorrow.", patient=hurting.name, day=day),
        Breach("already-treated", "Healing", hurting.id),
    )
    request = roll_requests.read(
        move,
        healer,
        "Medicine (Wound Treatment)",
        RollOptions(tn=15, raises=raises, soul=soul, secret=hurting.hidden, label=label),
    )
    plan = plans.plan(
        move,
        healer,
        request.but(purpose="treatment", title=tr_context("after a name", "treats {patient}", patient=hurting.name)),
    )
    move.change(hurting, treated_on=day)
    rolls.make(move, plan, RollFollowUp(name="treatment", about=(hurting.id,)))


def _treated(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    if rolls.newly_won(roll, before):
        stats = EffectiveStats(move.content, move.character(roll.plan.character), ["roll:healing"])
        parts = [
            Part(move.content.skill_name("Medicine"), 1, 1, kind="skill", entry="Medicine"),
            Part(plans.raises_text(roll.plan.raises), roll.plan.raises, kind="raises"),
        ]
        plan = plans.assemble(move, stats, "healing", tr_context("after a name", "heals"), parts).but(
            secret=roll.plan.secret
        )
        rolls.make(move, plan, then.but(name="healing"))


def _healed(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    if patient := move.get(Hero, then.about[0]):
        wounds.heal(move, patient, max(0, roll.total - (before.total if before else 0)))


def devotion(move: SeaMove, who: str, label: str = "") -> None:
    hero = _at_leisure(move, checks.able(move, move.acting(who)))
    if not hero.soul_spent:
        raise Refusal(
            tr("{hero} has all their Soul Points. Save devotion for when one is spent.", hero=hero.name), "soul-full"
        )
    request = RollRequest(
        trait="Soul",
        tn=15,
        purpose="devotion",
        title=tr_context("after a name", "spends half an hour in devotion"),
        label=label,
    )
    rolls.make(move, plans.plan(move, hero, request), RollFollowUp(name="soul", amount=1, text=Reason.DEVOTION.value))


def _restored(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    if rolls.newly_won(roll, before):
        points.move_soul(move, move.character(roll.plan.character), then.amount, Reason(then.text))


def sermon_tn(participants: int) -> int:
    return 15 + 5 * -(-max(0, participants - 10) // 5)


def sermon(
    move: SeaMove, who: str, flock: str = "", *, size: int = 0, raises: int = 0, noise: int = 0, label: str = ""
) -> None:
    preacher = _at_leisure(move, checks.able(move, move.acting(who)))
    listed = move.find_all(flock) or [hero for hero in move.cast() if hero.is_players]
    hearers = list(dict.fromkeys([preacher.id, *(hero.id for hero in listed)]))
    seen = sum(not move.character(key).hidden for key in hearers)
    tn = sermon_tn(max(seen, limits.amount(size, tr("number of participants"), least=0)))
    request = roll_requests.named(move.content, preacher, "Evangelism (Sermons)/Soul").but(
        tn=tn,
        raises=roll_requests.checked_raises(raises),
        parts=(Part(tr("distractions"), tn=limits.amount(noise, tr("TN for distractions"), least=0)),),
        purpose="sermon",
        title=tr_context("after a name", "preaches"),
        label=label,
    )
    rolls.make(move, plans.plan(move, preacher, request), RollFollowUp(name="sermon", about=tuple(hearers)))


def _preached(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    if not rolls.newly_won(roll, before):
        return
    regained = EffectiveStats(move.content, move.character(roll.plan.character)).stat("Sermon Soul", 1)
    for key in then.about:
        if (hero := move.get(Hero, key)) and hero.soul_spent and not wounds.level(move, hero).out:
            request = RollRequest(
                trait="Soul",
                tn=max(5, 10 - roll.plan.raises),
                purpose="devotion",
                title=tr_context("after a name", "takes heart"),
            )
            rolls.make(
                move,
                plans.plan(move, hero, request),
                RollFollowUp(name="soul", amount=regained, text=Reason.SERMON.value),
                brief=True,
            )


def sins(table: SeaTable, hero: Hero) -> list[Choice[Sin]]:
    """A hero's sins were told in public. Those of the GM's characters were not."""
    known = hero.sins if hero.is_players or table.is_gm else ()
    listed = {row.name for row in table.content.integrity_table}

    def label(sin: Sin) -> str:
        return _SIN(act=tr_name(sin.what) if sin.what in listed else sin.what, day=sin.day, points=sin.points)

    with speaking(ENGLISH.code):
        named = {label(sin): sin for sin in reversed(known)}
    return [Choice(name, sin, translated=partial(label, sin)) for name, sin in named.items()]


def confession(move: SeaMove, who: str, sinner: str, sin: str = "", label: str = "") -> None:
    priest, penitent = _at_leisure(move, checks.able(move, move.acting(who))), move.find(sinner)
    if not penitent.sins:
        raise Refusal(
            tr(
                "{penitent} has no loss of Integrity to confess. The GM records one with /hero integrity.",
                penitent=penitent.name,
            ),
            "no-sin",
        )
    move.require(
        priest.id != penitent.id,
        tr("Nobody can hear their own confession. Find a priest."),
        Breach("own-confession", "Sermons and confession", priest.id),
    )
    chosen = names.pick(sin, sins(move, penitent), tr("sin")) if sin else penitent.sins[-1]
    days = MONTH * EffectiveStats(move.content, priest).stat("Confession months", 1)
    move.require(
        move.settings.day - chosen.day <= days,
        tr_plural(
            "{priest} can hear only sins of the last {count} day. Find a more skilled confessor.",
            "{priest} can hear only sins of the last {count} days. Find a more skilled confessor.",
            days,
            priest=priest.name,
        ),
        Breach("sin-too-old", "Sermons and confession", priest.id),
    )
    request = roll_requests.named(move.content, priest, "Evangelism (Confessions)/Awareness")
    request = request.but(
        tn=5 * chosen.points,
        purpose="confession",
        title=tr_context("after a name", "hears {penitent}'s confession", penitent=penitent.name),
        secret=penitent.hidden,
        label=label,
    )
    plan = plans.plan(move, priest, request)
    move.change(penitent, sins=swap(penitent.sins, chosen, None))
    rolls.make(move, plan, RollFollowUp(name="confession", about=(penitent.id,), amount=chosen.points // 2))


def _absolved(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    if rolls.newly_won(roll, before) and (penitent := move.get(Hero, then.about[0])):
        reputation.shift(move, penitent, "Integrity", then.amount, tr("confession"))


FOLLOW_UPS = {
    "treatment": _treated,
    "healing": _healed,
    "soul": _restored,
    "sermon": _preached,
    "confession": _absolved,
}
