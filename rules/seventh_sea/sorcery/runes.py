"""Lærdom: invoking, inscribing and becoming runes, and the price of failing."""

from collections.abc import Iterator

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.model import swap
from rules.core.names import Choice
from rules.language.translate import tr, tr_context, tr_plural
from rules.seventh_sea.adventuring import conditions
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.heritage import REAPED, SOWN
from rules.seventh_sea.character.lore import Inscription, Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.roll_and_keep import RAISE, Pool
from rules.seventh_sea.content.sorceries import Rune, Term
from rules.seventh_sea.effects import triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import roll_requests, rolls
from rules.seventh_sea.rolling.rolls import Roll
from rules.seventh_sea.sorcery import power_handlers, workings
from rules.seventh_sea.sorcery.events import InscriptionChanged, InscriptionFaded, InscriptionsRuined
from rules.seventh_sea.sorcery.power_handlers import Casting, PowerHandler

YEAR, WEEK = 365, 7
FAILED_BRAND, RUIN = "Failed brand", "Herje's ruin"
BRAND, WEATHER_PRICE = Pool(rolled=2, kept=2), Pool(rolled=1, kept=1)
MAGICAL_BOND = 10
_WEATHER: dict[int, tuple[Term, int]] = {1: ("scene", 0), 2: ("days", 1), 3: ("days", WEEK)}
"""How long a weather rune lasts, by degree."""
MOMENTARY = ("Herje", "Høst", "Grenseløs")
"""These leave no rune on their user."""


def _known(table: SeaTable, hero: Hero) -> list[Choice[str]]:
    known = heritage.of_school(table.content, heritage.ranks(table.content, hero), "Lærdom")
    return catalogue.ids(table.content.runes[name] for name in known)


def _objects(table: SeaTable, hero: Hero) -> list[Choice[str]]:
    return names.plain(each.name for each in hero.sorcery.objects if each.until)


def _held(hero: Hero, name: str) -> Inscription:
    return next(each for each in hero.sorcery.objects if each.name == name)


def meant(hero: Hero, handler: str, choice: str) -> str:
    """The rune that a choice names, itself or through an object."""
    return _held(hero, choice).rune if handler == "speak" else choice


def backlash(missed_by: int) -> Pool:
    dice = -(-missed_by // RAISE)
    return Pool(rolled=dice, kept=dice)


def _in_use(casting: Casting) -> int:
    """The runes that a Skjæren has to control during a roll, with the one being invoked."""
    held = {each.name for each in casting.hero.sorcery.workings if each.invoked}
    return len(held | {casting.given.choice} if casting.power.handler == "invoke" else held)


def _past_stamina(casting: Casting, roll: Roll) -> int:
    """How many runes past Stamina were in use at a roll. Each took a Raise beyond those that were called."""
    return roll.plan.raises - casting.given.raises


def _ready(casting: Casting, rune: Rune) -> None:
    """Refuse, before anything is thrown, a rune that could not take effect."""
    hero = casting.hero
    casting.move.require(
        rune.at_will or hero.sorcery.become != rune.id,
        tr(
            "{hero} has become {rune}, and nobody has the same rune twice. Choose another.",
            hero=hero.name,
            rune=rune.label,
        ),
        Breach("same-rune-twice", "Becoming a rune", hero.id, rune.id),
    )
    if rune.id == "Høst":
        _skill(casting)
        casting.move.require(
            not heritage.at_work(hero, SOWN),
            tr("{hero} has a rank stored already. Wait for the next sunrise.", hero=hero.name),
            Breach("rank-already-stored", "Invoking a rune", hero.id, rune.id),
        )


def _skill(casting: Casting) -> str:
    return names.pick(
        casting.given.text, roll_requests.known_skills(casting.move.content, casting.hero), tr("skill on the sheet")
    )


def _roll(casting: Casting, title: str, harder: int = 0) -> None:
    name, hero = casting.given.choice, casting.hero
    casting.move.require(
        casting.knack(name),
        tr(
            "{hero} has no rank in {rune}. Buy one with /sea xp.",
            hero=hero.name,
            rune=casting.move.content.runes[name].label,
        ),
        Breach("knack-lacking", "Knacks", hero.id, name),
    )
    tn = casting.move.content.runes[name].tns[casting.power.degree - 1] + harder
    extra = max(0, _in_use(casting) - EffectiveStats(casting.move.content, hero).trait("Stamina"))
    plan = casting.plan(name, "Willpower", tn, title, raises=extra)
    if extra:
        plan = plan.but(
            notes=(
                *plan.notes,
                tr_plural(
                    "{count} rune at once: a Raise for each past Stamina",
                    "{count} runes at once: a Raise for each past Stamina",
                    _in_use(casting),
                ),
            )
        )
    casting.throw(plan)


def _settled(casting: Casting, roll: Roll, before: Roll | None) -> bool:
    """Deal a failure's Wounds, having taken back those of a roll that was thrown again. True on a new success."""
    move, hero, then = casting.move, casting.hero, roll.sequel
    assert then
    if then.amount:
        wounds.heal(move, hero, then.amount)
    if roll.success:
        rolls.remember(move, roll.but(sequel=then.but(amount=0)), replacing=roll.id)
        return rolls.newly_won(roll, before)
    missed_by = (roll.plan.tn or 0) - roll.total
    burned = power_handlers.harm(
        move, hero, backlash(missed_by), tr("Backlash for missing by {points}", points=missed_by)
    )
    rolls.remember(move, roll.but(sequel=then.but(amount=burned)), replacing=roll.id)
    if extra := _past_stamina(casting, roll):
        count = EffectiveStats(casting.move.content, hero).trait("Stamina") + extra
        burned += power_handlers.harm(
            move,
            hero,
            Pool(rolled=count, kept=count),
            tr_plural("{count} rune out of control", "{count} runes out of control", count),
        )
        workings.end(move, hero, lambda working: working.invoked)
        rolls.close(move, roll)
    wounds.suffer(move, hero, burned)
    return False


def _wake(casting: Casting, working: Working, raises: int) -> None:
    """A rune takes effect for its user."""
    move, hero, rune = casting.move, casting.hero, casting.move.content.runes[working.name]
    if rune.weather:
        casting.lay(hero, workings.timed(move, hero, working.but(text=casting.given.text), *_WEATHER[working.degree]))
    elif rune.id == "Herje":
        casting.lay(casting.target, working.but(name=RUIN, lasts="roll", invoked=False, number=0))
    elif rune.id == "Høst":
        sown = working.but(name=SOWN, text=_skill(casting), invoked=False)
        casting.lay(hero, workings.timed(move, hero, sown, "days", 1))
    elif rune.id == "Grenseløs":
        casting.tell(tr("Bonds, knots and locks fall from {hero}", hero=hero.name))
        conditions.set_level(move, hero, "Entangled", 0)
    else:
        casting.lay(hero, workings.timed(move, hero, working, "rounds", 1 + raises))


def _reap(move: SeaMove, hero: Hero, sown: Working) -> None:
    reaped = sown.but(name=REAPED, left=sown.left + 1)
    move.emit(workings.laid([workings.lay(move, hero, reaped)], reaped), hero)


def _invoke(casting: Casting) -> None:
    rune, bond = casting.move.content.runes[casting.given.choice], casting.given.number
    _ready(casting, rune)
    harder = 0 if bond is None else MAGICAL_BOND + RAISE * limits.amount(bond, tr("number of Raises"), least=0, most=20)
    _roll(casting, tr_context("after a name", "invokes {rune}", rune=rune.label), harder)


def _invoked(casting: Casting, roll: Roll, before: Roll | None) -> None:
    if _settled(casting, roll, before):
        name = casting.given.choice
        working = casting.working(name, rank=casting.knack(name), number=_past_stamina(casting, roll), invoked=True)
        _wake(casting, working, casting.given.raises)


def inscriptions(table: SeaTable, maker: Hero) -> Iterator[tuple[Hero, Inscription]]:
    """The objects that a Skjæren has made or can know of, each with whoever holds it."""
    for holder in table.all(Hero):
        known = holder.is_players or holder.id == maker.id
        yield from ((holder, each) for each in holder.sorcery.objects if known or each.maker == maker.id)


def _inscribed_before(casting: Casting) -> tuple[Hero, Inscription | None]:
    known = inscriptions(casting.move, casting.caster)
    return next((pair for pair in known if names.same(pair[1].name, casting.given.text)), (casting.hero, None))


def _maintained(casting: Casting) -> list[tuple[Hero, Inscription]]:
    kept = inscriptions(casting.move, casting.caster)
    return [
        (by, it)
        for by, it in kept
        if it.maker == casting.caster.id and it.until and not casting.move.content.runes[it.rune].weather
    ]


def _inscribe(casting: Casting) -> None:
    move, hero, rune = casting.move, casting.hero, casting.move.content.runes[casting.given.choice]
    name, (_, old) = limits.name(casting.given.text, tr("object's name")), _inscribed_before(casting)
    limits.amount(
        len(hero.sorcery.objects) + (not old), tr("number of inscribed objects"), least=0, most=limits.ON_SHEET
    )
    if old:
        move.require(
            old.rune == rune.id and not old.ruined,
            tr(
                "{object} has borne {rune}, and an object takes one rune, ever. Choose another object.",
                object=old.name,
                rune=casting.move.content.runes[old.rune].label,
            ),
            Breach("object-already-inscribed", "Inscribing a rune", hero.id, old.rune),
        )
    others = [each for _, each in _maintained(casting) if each != old]
    stamina = EffectiveStats(move.content, hero).trait("Stamina")
    move.require(
        rune.weather or len(others) < stamina,
        tr_plural(
            "{hero} maintains {count} rune with Stamina {stamina}, and one more would ruin them all. "
            "Let one fade first.",
            "{hero} maintains {count} runes with Stamina {stamina}, and one more would ruin them all. "
            "Let one fade first.",
            len(others),
            hero=hero.name,
            stamina=stamina,
        ),
        Breach("too-many-inscriptions", "Inscribing a rune", hero.id),
    )
    _roll(casting, tr_context("after a name", "inscribes {rune} on {object}", rune=rune.label, object=name))


def _rewrite(move: SeaMove, holder: Hero, old: Inscription | None, new: Inscription | None) -> None:
    workings.change(move, holder, objects=swap(move.fresh(holder).sorcery.objects, old, new))


def _inscribed(casting: Casting, roll: Roll, before: Roll | None) -> None:
    if not _settled(casting, roll, before):
        return
    move = casting.move
    stats, rune = EffectiveStats(move.content, casting.hero), move.content.runes[casting.given.choice]
    holder, old = _inscribed_before(casting)
    new = Inscription(
        name=old.name if old else casting.given.text,
        rune=rune.id,
        maker=casting.caster.id,
        rank=casting.knack(rune.id),
        degree=casting.degree,
        raises=casting.given.raises,
        uses=1 if rune.weather else stats.trait("Intelligence"),
        used=old.used if old and not rune.weather else 0,
        until=move.settings.day + YEAR,
    )
    _rewrite(move, holder, old, new)
    if len(kept := _maintained(casting)) > stats.trait("Stamina"):
        for holder, each in kept:
            _rewrite(move, holder, each, each.but(until=0, ruined=True))
        casting.emit(InscriptionsRuined(objects=tuple(each.name for _, each in kept)))
    else:
        casting.emit(InscriptionChanged(inscription=new))


def _no_roll(casting: Casting, rune: Rune) -> None:
    _ready(casting, rune)
    if casting.given.number is not None:
        raise Refusal(tr("A magical bond gives way only to a Knack roll. Use Invoke Grenseløs."), "bond-needs-a-roll")


def _speak(casting: Casting) -> None:
    move, hero = casting.move, casting.hero
    held = _held(hero, casting.given.choice)
    rune = casting.move.content.runes[held.rune]
    _no_roll(casting, rune)
    move.require(
        held.used < held.uses,
        tr_plural(
            "{object} has been used {count} time today. Wait for tomorrow.",
            "{object} has been used {count} times today. Wait for tomorrow.",
            held.used,
            object=held.name,
        ),
        Breach("object-used-up", "Inscribing a rune", hero.id, rune.id),
    )
    used = held.but(used=held.used + 1, until=0 if rune.weather else held.until)
    _rewrite(move, hero, held, used)
    casting.announce()
    _wake(casting, Working(name=rune.id, caster=held.maker, rank=held.rank, degree=held.degree), held.raises)
    if rune.weather:
        wounds.suffer(move, hero, power_handlers.harm(move, hero, WEATHER_PRICE, tr("The rune's price")))
    casting.emit(InscriptionChanged(inscription=used))


def _pass(casting: Casting) -> None:
    hero, other = casting.hero, casting.target
    held = _held(hero, casting.given.choice)
    if any(names.same(each.name, held.name) for each in other.sorcery.objects):
        raise Refusal(
            tr(
                "{character} already holds something called {object}. Give it to someone else.",
                character=other.name,
                object=held.name,
            ),
            "name-taken",
        )
    limits.amount(len(other.sorcery.objects) + 1, tr("number of inscribed objects"), most=limits.ON_SHEET)
    _rewrite(casting.move, hero, held, None)
    _rewrite(casting.move, other, None, held)
    casting.announce()


def _become(casting: Casting) -> None:
    hero = casting.hero
    become = casting.move.content.knack_name(hero.sorcery.become or "")
    casting.move.require(
        not hero.sorcery.become,
        tr("{hero} has become {rune}, and that is for life. Invoke the rest.", hero=hero.name, rune=become),
        Breach("already-become", "Becoming a rune", hero.id, hero.sorcery.become or ""),
    )
    if failed := heritage.at_work(hero, FAILED_BRAND):
        casting.move.require(
            False,
            tr("The failed brand has not faded. Try again on day {day}.", day=failed.left),
            Breach("brand-not-faded", "Becoming a rune", hero.id),
        )
    _roll(
        casting,
        tr_context(
            "after a name", "tries to become {rune}", rune=casting.move.content.runes[casting.given.choice].label
        ),
    )


def _became(casting: Casting, roll: Roll, before: Roll | None) -> None:
    move, hero, name = casting.move, casting.hero, casting.given.choice
    if _settled(casting, roll, before):
        casting.tell(tr("{hero} is {rune} for life", hero=hero.name, rune=casting.move.content.runes[name].label))
        workings.change(move, hero, become=name)
        workings.end(move, hero, lambda working: working.name in (FAILED_BRAND, name))
        wounds.suffer(move, hero, power_handlers.harm(move, hero, BRAND, tr("The brand")))
    elif not roll.success:
        workings.lay(move, hero, workings.timed(move, hero, Working(name=FAILED_BRAND), "days", WEEK))


def _own(table: SeaTable, hero: Hero) -> list[Choice[str]]:
    return [
        each
        for each in _known(table, hero)
        if each.value == hero.sorcery.become and table.content.runes[each.value].at_will
    ]


def _use_own(casting: Casting) -> None:
    move, hero, rune = casting.move, casting.hero, casting.move.content.runes[casting.given.choice]
    _no_roll(casting, rune)
    if rune.id == "Fornuft":
        move.require(
            rune.id not in hero.sorcery.today,
            tr("{hero} has had today's vision. Invoke it instead.", hero=hero.name),
            Breach("vision-used", "Becoming a rune", hero.id, rune.id),
        )
        workings.change(move, hero, today={**hero.sorcery.today, rune.id: 1})
    if rune.id == "Høst":
        used = triggers.times_used(hero, rune.id, "session")
        move.require(
            not used,
            tr("{hero} has used Høst without a roll this session. Invoke it instead.", hero=hero.name),
            Breach("host-used", "Becoming a rune", hero.id, rune.id),
        )
        triggers.count_use(move, hero, rune.id, "session")
    casting.announce()
    _wake(casting, casting.working(rune.id, rank=casting.knack(rune.id)), 0)


def days_pass(move: SeaMove, hero: Hero) -> None:
    for each in hero.sorcery.objects:
        fades = 0 < each.until <= move.settings.day
        if fades:
            move.emit(InscriptionFaded(character=hero.id, inscription=each), hero)
        if fades or each.used:
            _rewrite(move, hero, each, each.but(used=0, until=0 if fades else each.until))


ENDINGS = {SOWN: _reap}
HANDLERS = {
    "invoke": PowerHandler(_invoke, choice=_known, outcome=_invoked),
    "inscribe": PowerHandler(_inscribe, choice=_known, outcome=_inscribed),
    "speak": PowerHandler(_speak, choice=_objects),
    "pass object": PowerHandler(_pass, choice=_objects),
    "become": PowerHandler(
        _become,
        choice=_known,
        at_hand=lambda table, hero: not hero.sorcery.become and _known(table, hero),
        outcome=_became,
    ),
    "own rune": PowerHandler(_use_own, choice=_own),
}
