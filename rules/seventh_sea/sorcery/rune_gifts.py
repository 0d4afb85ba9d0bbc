"""The three runes that give their bearer something to do: Villskap, Kyndighet and Storsæd."""

from rules.core import limits
from rules.core.errors import Breach, Refusal
from rules.dice.labels import read_label
from rules.language.translate import tr, tr_plural
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.lore import Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.roll_and_keep import Pool, throw, worth
from rules.seventh_sea.effects import triggers
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling.rolls import Rethrow, Roll
from rules.seventh_sea.skirmish import attacks, blows
from rules.seventh_sea.sorcery import power_handlers, workings
from rules.seventh_sea.sorcery.power_handlers import Casting, PowerHandler

FEET_A_DEGREE = 25
GREATNESS, TO_SHARE, GIFT = "Storsæd", "Storsæd dice to share", "Storsæd's gift"


def bearing(content: Content, hero: Hero, rune: str) -> Working | None:
    """A rune that is on someone for now, or for life."""
    if hero.sorcery.become == rune:
        degree = max(1, heritage.degree(content, hero, "Lærdom"))
        return Working(name=rune, caster=hero.id, rank=heritage.ranks(content, hero).get(rune, 0), degree=degree)
    return heritage.at_work(hero, rune)


def _borne(casting: Casting, rune: str) -> Working:
    if working := bearing(casting.move.content, casting.hero, rune):
        return working
    raise Refusal(
        tr(
            "{rune} is not on {caster}. Invoke it first.",
            rune=casting.move.content.runes[rune].label,
            caster=casting.caster.name,
        ),
        "rune-not-borne",
    )


def _lightning(casting: Casting) -> None:
    rune, given = _borne(casting, "Villskap"), casting.given
    feet, reach = limits.amount(given.number or 0, tr("distance"), least=0, most=10_000), FEET_A_DEGREE * rune.degree
    casting.move.require(
        feet <= reach,
        tr_plural(
            "The lightning reaches {count} foot, not {feet}. Move closer.",
            "The lightning reaches {count} feet, not {feet}. Move closer.",
            reach,
            feet=feet,
        ),
        Breach("beyond-reach", "Attacks", casting.caster.id, "Villskap"),
    )
    blow = blows.Blow(
        attacker=casting.caster.id,
        target=casting.target.id,
        weapon=blows.NATURAL,
        damage_raises=given.raises,
        free_raises=given.ask.free_raises,
        soul=given.ask.soul,
        about=given.ask.about,
        bonus=given.ask.parts,
        label=read_label(given.ask.label),
        bolt=Pool(rolled=rune.rank + rune.degree, kept=rune.degree),
    )
    if casting.previewing:
        attacks.check(casting.move, blow)
        raise power_handlers.Planned(blows.attack_plan(casting.move, blow))
    attacks.strike(casting.move, blow)


def _reroll_die(casting: Casting) -> None:
    move, hero = casting.move, casting.hero
    _borne(casting, "Kyndighet")
    if not hero.fight.round:
        raise Refusal(tr("Kyndighet works only in a skirmish. Use Drama to reroll."), "not-in-a-skirmish")
    before = power_handlers.latest(casting, hero)
    chains = sorted((*before.throw.kept, *before.throw.dropped), key=worth)
    [new] = throw(move, Pool(rolled=1, kept=1), explode_on=before.plan.explode_on).kept
    changed = iter([new, *chains[1:]])
    thrown = power_handlers.with_dice_changed(before.plan, before.throw, lambda _: next(changed))
    remark = tr("Kyndighet: a {before} thrown again is {after}", before=worth(chains[0]), after=worth(new))
    power_handlers.amend(move, before, thrown, Rethrow(cause="feature", was=before.total, remark=remark))


def dice_to_share(content: Content, hero: Hero) -> int:
    if hero.sorcery.become == GREATNESS:
        return max(0, heritage.degree(content, hero, "Lærdom") - triggers.times_used(hero, GREATNESS, "scene"))
    earned = heritage.at_work(hero, TO_SHARE)
    return earned.number if earned else 0


def earn_dice_to_share(move: SeaMove, roll: Roll) -> None:
    hero = move.character(roll.plan.character)
    if roll.plan.raises and roll.success and (rune := heritage.at_work(hero, GREATNESS)):
        dice = min(roll.plan.raises, EffectiveStats(move.content, move.get(Hero, rune.caster) or hero).trait("Soul"))
        earned = rune.but(name=TO_SHARE, number=dice, lasts="scene", invoked=False)
        move.emit(workings.laid([workings.lay(move, hero, earned)], earned).but(secret=roll.plan.secret), hero)


def _share(casting: Casting) -> None:
    move, hero, targets = casting.move, casting.hero, casting.targets
    have, branded = dice_to_share(casting.move.content, hero), hero.sorcery.become == GREATNESS
    each = casting.given.number if casting.given.number is not None else max(1, have) if len(targets) == 1 else 1
    given = limits.amount(each, tr("number of dice")) * len(targets)
    if given > have:
        raise Refusal(
            tr_plural(
                "{hero} has {count} die of Storsæd, and that is {given}. Give fewer.",
                "{hero} has {count} dice of Storsæd, and that is {given}. Give fewer.",
                have,
                hero=hero.name,
                given=given,
            ),
            "too-few-dice",
        )
    if not branded and any(target.id == hero.id for target in targets):
        raise Refusal(tr("These dice are for those who saw the deed. Name someone else."), "not-for-yourself")
    if branded:
        for _ in range(given):
            triggers.count_use(move, hero, GREATNESS, "scene")
    else:
        workings.count(move, hero, casting.working(TO_SHARE, number=-given))
    casting.announce()
    for target in targets:
        gift = casting.working(GIFT, rank=casting.knack(GREATNESS), number=each, lasts="roll")
        workings.count(move, target, gift)
        casting.emit(workings.laid([target], gift))


HANDLERS = {
    "lightning": PowerHandler(_lightning, at_hand=lambda table, hero: bearing(table.content, hero, "Villskap")),
    "reroll die": PowerHandler(
        _reroll_die, at_hand=lambda table, hero: hero.fight.round and bearing(table.content, hero, "Kyndighet")
    ),
    "share dice": PowerHandler(_share, at_hand=lambda table, hero: dice_to_share(table.content, hero)),
}
