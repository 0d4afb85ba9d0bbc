"""Glamour: the Legends' powers that take more than a list of effects."""

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.names import Choice
from rules.language.translate import headed, tr, tr_context, tr_name, tr_plural
from rules.seventh_sea.adventuring import actions, conditions
from rules.seventh_sea.character import arms, heritage
from rules.seventh_sea.character.lore import Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_fight, on_log
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.roll_and_keep import LONGEST_CHAIN, Chain, Throw
from rules.seventh_sea.content.sorceries import ADEPT, MASTER
from rules.seventh_sea.content.traits import RINGS
from rules.seventh_sea.effects import points, triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.rolling import plans, roll_requests, rolls
from rules.seventh_sea.rolling.plans import Plan, RollRequest, SoulUse
from rules.seventh_sea.rolling.rolls import Roll
from rules.seventh_sea.skirmish import answers, parries, resolution
from rules.seventh_sea.skirmish.blows import Blow
from rules.seventh_sea.skirmish.exchanges import Exchange
from rules.seventh_sea.sorcery import power_handlers, working_text, workings
from rules.seventh_sea.sorcery.events import SidheCalled, SoulDrained
from rules.seventh_sea.sorcery.power_handlers import Casting, PowerHandler

MONTH = 30
SEELIE_TN, UNSEELIE_AT = 30, 10
GREEN_WARD, GREEN_OFFER, GREEN_HEALING = "Green Man Adept", "Green Man Master", "Green Man's healing"
RISEN = "Back from the dead"
DOUBLING = "Jeremiah Berek Adept"
SECOND_CHANCE, RISING, VIGIL = "Jeremiah Berek Master", "Mad Jack O'Bannon Master", "King Elilodd Master"


def is_dead(table: SeaTable, hero: Hero) -> bool:
    return bool(hero.wounds) and wounds.level(table, hero).name == "Dead"


def restore_glamour_points(move: SeaMove, hero: Hero) -> None:
    """Give back a day's Glamour Points. They are spent before Soul, so up to Reputation Rank returns."""
    stats = EffectiveStats(move.content, hero := move.fresh(hero))
    if heritage.degree(move.content, hero, "Glamour") and (
        back := min(hero.reputation // 10, stats.soul_most - stats.soul)
    ):
        with move.in_secret(not hero.is_players):
            points.move_soul(move, hero, back, Reason.FEATURE, tr("Glamour Points"))


def _drain(casting: Casting) -> None:
    other, stats = casting.target, EffectiveStats(casting.move.content, casting.hero)
    casting.move.require(
        not other.is_players,
        tr("This drains only the GM's characters. Name one of those."),
        Breach("drains-no-hero", "Sorcery", other.id, casting.power.id),
    )
    drained, left = min(map(stats.trait, RINGS)), EffectiveStats(casting.move.content, other).soul
    casting.announce()
    casting.move.change(other, soul_spent=other.soul_spent + min(drained, left))
    # The point that they have just spent was still theirs when the drain struck.
    casting.emit(SoulDrained(name=other.name, most=drained, cancels=left + 1 <= drained))


def _fighting(table: SeaTable, hero: Hero) -> bool:
    return bool(hero.fight.round)


def _must_be_fighting(casting: Casting) -> Hero:
    if not casting.hero.fight.round:
        raise Refusal(
            tr("{power} is for a skirmish. Use it once Initiative is rolled.", power=casting.power.label),
            "not-in-a-skirmish",
        )
    return casting.hero


def _quicken(casting: Casting) -> None:
    hero = _must_be_fighting(casting)
    power_handlers.use_and_lay(casting)
    change_fight(casting.move, hero, initiative=hero.fight.initiative + casting.value(casting.power.amounts[0]))


def _extra_action(casting: Casting) -> None:
    hero, move = _must_be_fighting(casting), casting.move
    move.require(
        not any(other.fight.committed or other.fight.turn == "acted" for other in move.cast() if other.fight.round),
        tr("That action comes before all others, and someone has acted this round. Use it as the next begins."),
        Breach("someone-has-acted", "Actions", hero.id, casting.power.id),
    )
    casting.announce()
    casting.tell(tr("One more Simple Action, to take now"))
    change_fight(move, hero, actions=hero.fight.actions + actions.SIMPLE)


def _green_gift(casting: Casting) -> None:
    held = heritage.at_work(casting.target, casting.power.id)
    casting.move.require(
        not held,
        tr("{target} has the Green Man's bonus already. End that one first.", target=casting.target.name),
        Breach("green-bonus-held", "Sorcery", casting.target.id, "Green Man"),
    )
    faces = [casting.move.roll(10) for _ in range(max(1, casting.rank))]
    power_handlers.use_and_lay(casting, number=max(faces), beside=bool(held))
    casting.tell(tr("+{bonus} on every roll (the best of {faces})", bonus=max(faces), faces=", ".join(map(str, faces))))
    if held:
        workings.replace(casting.move, casting.target, held, None)


def _green_offer(casting: Casting) -> None:
    hero = casting.hero
    if (offer := heritage.at_work(hero, GREEN_OFFER)) is None:
        raise Refusal(
            tr("No Master of the Green Man has made {hero} that offer. Ask one to.", hero=hero.name), "no-offer"
        )
    workings.replace(casting.move, hero, offer, None)
    workings.lay(casting.move, hero, offer.but(name=GREEN_WARD, lasts="ever"))
    casting.announce()


def use_green_ward(move: SeaMove, hero: Hero, amount: int) -> None:
    ward = heritage.at_work(hero, GREEN_WARD)
    if ward is None or wounds.level(move, hero) == wounds.level(move, hero, -amount) or is_dead(move, hero):
        return
    healing = ward.but(name=GREEN_HEALING, number=amount, lasts="rounds", left=0)
    workings.replace(move, hero, ward, healing if hero.fight.round else None)
    if hero.fight.round:
        move.emit(workings.laid([hero], healing), hero)
    else:
        _green_healing(move, move.fresh(hero), healing)


def _green_healing(move: SeaMove, hero: Hero, healing: Working) -> None:
    if not is_dead(move, hero):
        move.tell(tr("The Green Man's healing comes"), hero)
        wounds.heal(move, hero, healing.number)


def _mend(casting: Casting) -> None:
    if not casting.hero.wounds:
        raise Refusal(tr("{caster} has no Wounds. Keep the Soul Point.", caster=casting.caster.name), "no-wounds")
    casting.announce()
    wounds.heal(casting.move, casting.hero, casting.value("Land") * casting.rank)


def last_blow(table: SeaTable, hero: Hero) -> Exchange | None:
    """The latest attack on someone, if its Wounds are about to be taken or just have been."""
    last = next((each for each in reversed(table.all(Exchange)) if each.blow.target == hero.id), None)
    return last if last and last.stage in ("wounds", "landed") and last.wounds else None


def can_shrug(table: SeaTable, hero: Hero) -> bool:
    blow = last_blow(table, hero)
    return blow is not None and blow.wounds <= EffectiveStats(table.content, hero).trait("Land") * heritage.ranks(
        table.content, hero
    ).get("Iron Meg", 0)


def _shrug(casting: Casting) -> None:
    move, hero = casting.move, casting.hero
    if (exchange := last_blow(move, hero)) is None:
        raise Refusal(
            tr("No attack has just wounded {hero}. Use this when one does.", hero=hero.name), "no-attack-to-ignore"
        )
    most = casting.value("Land") * casting.rank
    move.require(
        exchange.wounds <= most,
        tr("That attack deals {wounds}, past Iron Meg's {most}. Take it.", wounds=exchange.wounds, most=most),
        Breach("too-many-wounds-to-ignore", "Attacks", hero.id, "Iron Meg"),
    )
    with on_log(move, exchange.id):
        casting.tell(
            tr_plural(
                "Iron Meg: {hero} ignores {count} Wound",
                "Iron Meg: {hero} ignores {count} Wounds",
                exchange.wounds,
                hero=hero.name,
            )
        )
    rolls.close(move, exchange.damage)
    resolution.revise(move, exchange, cancelled=(exchange.cancelled or 0) + exchange.wounds)


def snatch_missile(table: SeaTable, blow: Blow, total: int, soul: SoulUse) -> parries.Parry | None:
    hero = table.character(blow.target)
    needs = MASTER if arms.weapon(table.content, blow.weapon).skill == "Guns" else ADEPT
    if (
        "Isaac Snaggs" not in heritage.ranks(table.content, hero)
        or heritage.degree(table.content, hero, "Glamour") < needs
    ):
        return None
    held = arms.in_hand(table.content, hero)
    hands_full = len(held) > 1 or any(
        arms.weapon(table.content, item).size == "Large" and item.place == "hand" for item in held
    )
    stopped = actions.bar(table, hero, 0, "catch", in_turn=False)
    if (
        hands_full
        or stopped
        or not EffectiveStats(table.content, hero).soul
        or not power_handlers.can_catch(table.content, hero, blow)
    ):
        return None
    request = roll_requests.named(table.content, hero, "Athletics", "Reflexes").but(
        tn=total, soul=soul, purpose="catch", title=tr_context("after a name", "catches it like Isaac Snaggs")
    )
    return parries.Parry("catch", arms.UNARMED, plans.plan(table, hero, request), actions=0, soul=1)


def _incoming(table: SeaTable, hero: Hero) -> Exchange | None:
    waiting = (each for each in table.all(Exchange) if each.stage == "defend" and each.blow.ranged(table.content))
    return next((each for each in waiting if each.blow.target == hero.id), None)


def _catch(casting: Casting) -> None:
    if (exchange := _incoming(casting.move, casting.hero)) is None:
        raise Refusal(
            tr(
                "No missile is on its way to {caster}. Press Catch on the attack's card when one is.",
                caster=casting.caster.name,
            ),
            "no-missile",
        )
    answers.defend(casting.move, exchange.id, exchange.revision, "catch")


def _trinket(casting: Casting) -> None:
    thing, number = casting.given.choice, casting.given.number
    most = {"Rock": 5, "Card": 5, "Guilder": 5 * casting.rank}.get(thing, 1)
    count = limits.amount(
        1 if number is None else number, tr("number of objects for “{thing}”", thing=tr_name(thing)), most=max(1, most)
    )
    made = working_text.of_trinket(thing, count)
    power_handlers.use_and_lay(casting, beside=True, text=made)
    casting.tell(tr("Until dawn: {objects}", objects=working_text.of_trinket(tr_name(thing), count)))


def _forms(table: SeaTable, hero: Hero) -> list[Choice[str]]:
    return catalogue.ids(sorted(table.content.forms.values(), key=lambda form: form.id not in hero.sorcery.forms))


def _form(casting: Casting) -> None:
    """Put one of Jack's forms on someone. A mage learns a form by first using it, so that none is chosen ahead."""
    move, hero, bearer, form = casting.move, casting.hero, casting.target, casting.given.choice
    known = hero.sorcery.forms
    if form not in known:
        listed = names.listing([catalogue.name_of(key, casting.move.content.forms) for key in known])
        move.require(
            len(known) < casting.rank,
            tr(
                "{hero} knows {forms}, a form for each rank of Jack. Raise the Knack to learn more.",
                hero=hero.name,
                forms=listed,
            ),
            Breach("too-many-forms", "Sorcery", hero.id, "Jack"),
        )
        workings.change(move, hero, forms=(*known, form))
    if bearer.id != hero.id:
        points.spend_soul(move, hero, Reason.FEATURE, move.content.knack_name("Jack"), technique=True)
    working = workings.timed(move, bearer, casting.working(form), "days", 1)
    casting.emit(workings.laid([bearer], working))
    workings.end(move, bearer, lambda worn: worn.name in move.content.forms and worn.name != form)
    workings.lay(move, bearer, working)


def _house(casting: Casting) -> None:
    laws = casting.given.choices
    casting.move.require(
        len(laws) <= casting.rank,
        tr("Jack {rank} gives a house {rank} of the Laws at most. Choose fewer.", rank=casting.rank),
        Breach("too-many-laws", "Sorcery", casting.caster.id, "Jack"),
    )
    power_handlers.use_and_lay(casting, text=working_text.of_house(casting.given.text, laws))
    casting.tell(headed(casting.given.text, power_handlers.BETWEEN_CHOICES.join(map(tr_name, laws))))


def double_dice(move: SeaMove, plan: Plan, thrown: Throw) -> Throw:
    """Jeremiah Berek's Adept power: each explosion adds a second die, which can explode in turn."""

    def double(chain: Chain) -> Chain:
        faces, owed = list(chain), sum(face >= plan.explode_on for face in chain)
        while owed and len(faces) < LONGEST_CHAIN:
            faces.append(move.roll(10))
            owed += 1 if faces[-1] >= plan.explode_on else -1
        return tuple(faces)

    return power_handlers.with_dice_changed(plan, thrown, double) if DOUBLING in plan.watched else thrown


def failed(table: SeaTable, roll: Roll) -> bool:
    """Whether a roll lost its contest or missed its TN. One with neither counts as failed, since only the GM knows."""
    rival = rolls.find(table, roll.rival)
    return not roll.beats(rival) if rival else not roll.success


def _second_chance(casting: Casting) -> None:
    move, before = casting.move, power_handlers.latest(casting, casting.hero)
    move.require(
        before.plan.is_check and failed(move, before) and SECOND_CHANCE not in before.plan.watched,
        tr("Berek's luck is for a failed roll, and once for each. Use Drama to reroll."),
        Breach("no-second-chance", "Sorcery", casting.caster.id, SECOND_CHANCE),
    )
    second = rolls.thrown(move, before.plan)
    better = second.total > before.total
    rethrow = rolls.Rethrow(cause="second chance", was=before.total, discarded=None if better else second)
    power_handlers.amend(move, before, second if better else before.throw, rethrow, SECOND_CHANCE)


def _call(casting: Casting) -> None:
    casting.throw(
        casting.plan("King Elilodd", "Willpower", SEELIE_TN, tr_context("after a name", "calls on the Seelie"))
    )


def _answered(casting: Casting, roll: Roll, before: Roll | None) -> None:
    casting.emit(
        SidheCalled(answer="seelie" if roll.success else "unseelie" if roll.total <= UNSEELIE_AT else "nobody")
    )


def keep_vigil(move: SeaMove, hero: Hero, days: int) -> None:
    for _ in range(days):
        if (vigil := heritage.at_work(hero := move.fresh(hero), VIGIL)) is None:
            return
        awake = vigil.number + 1
        request = RollRequest(
            trait="Willpower",
            tn=10 * awake,
            purpose="sorcery",
            title=tr_context("after a name", "stays awake in the circle"),
        )
        roll = rolls.make(move, plans.plan(move, hero, request), brief=True)
        rolls.close(move, roll)
        workings.replace(move, hero, vigil, vigil.but(number=awake))
        if not roll.success:
            workings.end(move, hero, lambda working: working.name == VIGIL)


def _aid(casting: Casting) -> None:
    general = casting.target
    helping = [each.caster for each in general.sorcery.workings if each.name == casting.power.id]
    most = 5 if "macleod" in names.fold(general.name) else 3
    casting.move.require(
        casting.caster.id not in helping,
        tr(
            "{caster} is helping {general} already. Wait for the roll.",
            caster=casting.caster.name,
            general=general.name,
        ),
        Breach("already-helping", "Working together", casting.caster.id, casting.power.id),
    )
    casting.move.require(
        len(helping) < most,
        tr_plural(
            "{count} mage already helps {general}: three can, or five for a MacLeod. Stand by.",
            "{count} mages already help {general}: three can, or five for a MacLeod. Stand by.",
            most,
            general=general.name,
        ),
        Breach("too-many-mages", "Sorcery", general.id, casting.power.id),
    )
    power_handlers.use_and_lay(casting, beside=True)


def can_rise(table: SeaTable, hero: Hero) -> bool:
    return is_dead(table, hero) and not heritage.at_work(hero, RISING)


def _rise(casting: Casting) -> None:
    casting.move.require(
        is_dead(casting.move, casting.hero),
        tr("{caster} is not dead. Keep the Soul until they are.", caster=casting.caster.name),
        Breach("not-dead", "Sorcery", casting.caster.id, RISING),
    )
    power_handlers.use_and_lay(casting)


def _risen(move: SeaMove, hero: Hero, rising: Working) -> None:
    weakness = Working(name=RISEN, lasts="days", left=rising.left + MONTH)
    move.change(hero, wounds=0, fresh_wounds=0)
    move.emit(workings.laid([workings.lay(move, hero, weakness)], weakness), hero)


def _fearless(casting: Casting) -> None:
    power_handlers.use_and_lay(casting)
    for felt in casting.hero.lasting:
        if felt.name == conditions.FEAR and -int(getattr(felt.effect, "rolled", 0)) <= casting.rank:
            triggers.lift(casting.move, casting.hero, lambda lasting: lasting.name == conditions.FEAR)
            casting.tell(tr("{caster} is no longer afraid", caster=casting.caster.name))


ENDINGS = {GREEN_HEALING: _green_healing, RISING: _risen}
HANDLERS = {
    "drain": PowerHandler(_drain),
    "initiative": PowerHandler(_quicken, at_hand=_fighting),
    "extra action": PowerHandler(_extra_action, at_hand=_fighting),
    "green gift": PowerHandler(_green_gift),
    "green offer": PowerHandler(_green_offer, at_hand=lambda table, hero: heritage.at_work(hero, GREEN_OFFER)),
    "mend": PowerHandler(_mend),
    "shrug": PowerHandler(_shrug, at_hand=can_shrug),
    "snatch": PowerHandler(_catch, at_hand=_incoming),
    "trinket": PowerHandler(_trinket),
    "form": PowerHandler(_form, choice=_forms),
    "house": PowerHandler(_house),
    "second chance": PowerHandler(_second_chance),
    "call sidhe": PowerHandler(_call, outcome=_answered),
    "aid general": PowerHandler(_aid),
    "rise": PowerHandler(_rise, at_hand=can_rise),
    "fearless": PowerHandler(_fearless),
}
