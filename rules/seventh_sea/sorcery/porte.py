"""Porté: anchors, Doorways, the Pocket and portal sickness."""

from rules.core import limits, names
from rules.core.errors import Breach
from rules.core.model import swap
from rules.core.names import Choice
from rules.language.translate import tr, tr_context, tr_plural
from rules.seventh_sea.adventuring import actions
from rules.seventh_sea.character import arms, heritage
from rules.seventh_sea.character.lore import Anchor, Pocketed, Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.roll_and_keep import RAISE
from rules.seventh_sea.content.sorceries import ADEPT, MASTER
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import plans
from rules.seventh_sea.rolling.plans import Part, RollRequest, SoulUse
from rules.seventh_sea.skirmish import parries
from rules.seventh_sea.skirmish.blows import Blow
from rules.seventh_sea.sorcery import power_handlers, workings
from rules.seventh_sea.sorcery.events import AnchorsSensed, PocketSpilled, PortalSicknessRolled, Walked
from rules.seventh_sea.sorcery.power_handlers import Casting, PowerHandler

BASE_TN, LEAST_TN = 20, 5
ANCHORS_A_DEGREE = 3
POUNDS_A_RANK = 10
ADEPTS_POUNDS = 200
PASSENGER_RAISES = 2
SICKNESS = "Portal sickness"
MILE = 5_280
_SENSED_FEET = (10, 100, MILE, 5 * MILE, 10 * MILE)


def tn(anchor: Anchor) -> int:
    return max(LEAST_TN, BASE_TN - RAISE * anchor.raises)


def _anchors(table: SeaTable, hero: Hero) -> list[Choice[str]]:
    return names.plain(anchor.name for anchor in hero.sorcery.anchors)


def _anchor(hero: Hero, name: str) -> Anchor | None:
    return next((anchor for anchor in hero.sorcery.anchors if names.same(anchor.name, name)), None)


def _reach(casting: Casting, trait: str, title: str, raises: int = 0) -> None:
    anchor = _anchor(casting.hero, casting.given.choice)
    assert anchor
    casting.throw(casting.plan(casting.power.knack, trait, tn(anchor), title, raises=raises))


def _attune(casting: Casting) -> None:
    anchors = tuple(anchor.name for anchor in casting.hero.sorcery.anchors)
    casting.emit(AnchorsSensed(name=casting.caster.name, feet=_SENSED_FEET[max(1, casting.rank) - 1], anchors=anchors))


def _blood(casting: Casting) -> None:
    hero, name, most = casting.hero, limits.name(casting.given.text, tr("object")), ANCHORS_A_DEGREE * casting.degree
    held = len(hero.sorcery.anchors) + (not _anchor(hero, name))
    limits.amount(held, tr("number of anchors"), most=limits.ON_SHEET)
    casting.move.require(
        held <= most,
        tr_plural(
            "{hero} can keep {count} anchor, and has it. Drop an anchor first.",
            "{hero} can keep {count} anchors, and has them. Drop an anchor first.",
            most,
            hero=hero.name,
        ),
        Breach("too-many-anchors", "Sorcery", hero.id, "Porté"),
    )
    casting.throw(
        casting.plan("Blooding", "Willpower", BASE_TN, tr_context("after a name", "bloods {object}", object=name))
    )


def _blooded(casting: Casting) -> None:
    hero, new = casting.hero, Anchor(name=casting.given.text, raises=casting.given.raises)
    workings.change(casting.move, hero, anchors=swap(hero.sorcery.anchors, _anchor(hero, new.name), new))
    casting.tell(tr("A new anchor: {anchor}, reached at TN {tn}", anchor=new.name, tn=tn(new)))


def _drop(casting: Casting) -> None:
    hero, name = casting.hero, casting.given.choice
    workings.change(casting.move, hero, anchors=swap(hero.sorcery.anchors, _anchor(hero, name), None))
    casting.announce()


def _bring(casting: Casting) -> None:
    pounds = limits.amount(casting.given.number or 0, tr("weight"), least=0, most=10_000)
    casting.move.require(
        not pounds or casting.degree >= ADEPT,
        tr("An Apprentice's Doorway is the size of a fist. Bring something smaller."),
        Breach("too-large-for-an-apprentice", "Sorcery", casting.caster.id, "Porté Apprentice"),
    )
    casting.move.require(
        pounds <= ADEPTS_POUNDS or casting.degree >= MASTER,
        tr("Only a Master moves more than {pounds} lb. Bring something lighter.", pounds=ADEPTS_POUNDS),
        Breach("too-heavy-for-an-adept", "Sorcery", casting.caster.id, "Porté Adept"),
    )
    _reach(casting, "Willpower", tr_context("after a name", "reaches for {anchor}", anchor=casting.given.choice))


def _hand_off(casting: Casting) -> None:
    other = casting.target
    casting.move.require(
        heritage.degree(casting.move.content, other, "Porté"),
        tr("{mage} has no Porté to open the far Doorway. Name another mage.", mage=other.name),
        Breach("no-far-doorway", "Sorcery", other.id, "Porté"),
    )
    distance = 1 + casting.power.choices.index(casting.given.choice)
    casting.throw(
        casting.plan(
            "Bring",
            "Willpower",
            5 * distance,
            tr_context("after a name", "sends {object} to {mage}", object=casting.given.text, mage=other.name),
        )
    )


def pocket_load(content: Content, hero: Hero) -> tuple[int, int]:
    """The pounds that a Pocket holds, and the most that it can."""
    most = POUNDS_A_RANK * heritage.ranks(content, hero).get("Pocket", 0)
    return sum(each.pounds for each in hero.sorcery.pocket), most


def _pocket(casting: Casting) -> None:
    hero, (load, most) = casting.hero, pocket_load(casting.move.content, casting.hero)
    pounds = limits.amount(casting.given.number or 0, tr("weight"), least=0, most=10_000)
    pocket = (*hero.sorcery.pocket, Pocketed(name=limits.name(casting.given.text, tr("object")), pounds=pounds))
    limits.amount(len(pocket), tr("number of things in a Pocket"), most=limits.ON_SHEET)
    fits = load + pounds <= most
    casting.move.require(
        fits,
        tr(
            "That makes {load} lb, and past {most} all in the Pocket is lost. Take something out first.",
            load=load + pounds,
            most=most,
        ),
        Breach("pocket-overfull", "Sorcery", hero.id, "Pocket"),
    )
    workings.change(casting.move, hero, pocket=pocket if fits else ())
    if fits:
        casting.tell(
            tr(
                "{hero} pockets {object}: {load} of {most} lb",
                hero=hero.name,
                object=casting.given.text,
                load=load + pounds,
                most=most,
            )
        )
    else:
        casting.emit(PocketSpilled(name=hero.name, lost=tuple(each.name for each in pocket)))


def _unpocket(casting: Casting) -> None:
    hero, name = casting.hero, casting.given.choice
    taken = next(each for each in hero.sorcery.pocket if each.name == name)
    workings.change(casting.move, hero, pocket=swap(hero.sorcery.pocket, taken, None))
    casting.announce()


def _walk(casting: Casting) -> None:
    casting.move.require(
        not casting.targets or casting.degree >= MASTER,
        tr("Only a Master takes passengers. Leave target: out."),
        Breach("passengers-need-a-master", "Sorcery", casting.caster.id, "Porté Master"),
    )
    _reach(
        casting,
        "Stamina",
        tr_context("after a name", "Walks to {anchor}", anchor=casting.given.choice),
        PASSENGER_RAISES * len(casting.targets),
    )


def _walked(casting: Casting) -> None:
    move, party = casting.move, [casting.hero, *casting.targets]
    rounds = 1 + max(0, len(casting.targets) - casting.given.raises // PASSENGER_RAISES)
    casting.emit(Walked(walkers=tuple(walker.name for walker in party), anchor=casting.given.choice, rounds=rounds))
    for walker in party:
        is_mage = heritage.degree(move.content, walker, "Porté")
        willpower = EffectiveStats(move.content, walker).trait("Willpower") if is_mage else 0
        sickness = PortalSicknessRolled(name=walker.name, face=move.roll(10), willpower=willpower)
        if sickness.rounds:
            workings.lay(move, walker, workings.timed(move, walker, Working(name=SICKNESS), "rounds", sickness.rounds))
        casting.emit(sickness)


def _fall(casting: Casting) -> None:
    feet = limits.amount(casting.given.number or 0, tr("fall in feet"), most=10_000)
    # Translators: This follows the name of whoever falls.
    title = tr_plural("falls {count} foot", "falls {count} feet", feet)
    casting.throw(casting.plan("Walk", "Willpower", max(LEAST_TN, 30 - 5 * (feet // 10)), title))


def _gateway(casting: Casting) -> None:
    # The weakness has no caster, so that it can be neither willed away nor cancelled.
    power_handlers.use_and_lay(casting, caster=None)


def catch_missile(table: SeaTable, blow: Blow, total: int, soul: SoulUse) -> parries.Parry | None:
    hero = table.character(blow.target)
    rank = heritage.ranks(table.content, hero).get("Catch")
    if (
        not rank
        or not power_handlers.can_catch(table.content, hero, blow)
        or actions.bar(table, hero, actions.SIMPLE, "Catch", in_turn=False)
    ):
        return None
    slow = arms.weapon(table.content, blow.weapon).skill != "Guns"
    request = RollRequest(
        trait="Wind",
        tn=total,
        soul=soul,
        target=blow.attacker,
        tags=("roll:knack", "roll:contest"),
        parts=(Part(table.content.knack_name("Catch"), rank), Part(tr("slow missile"), int(slow))),
        purpose="catch",
        title=tr_context("after a name", "opens a Doorway to Catch it"),
    )
    return parries.Parry("catch", arms.UNARMED, plans.plan(table, hero, request))


HANDLERS = {
    "attune": PowerHandler(_attune, at_hand=_anchors),
    "blood": PowerHandler(_blood, outcome=power_handlers.on_success(_blooded)),
    "drop anchor": PowerHandler(_drop, choice=_anchors),
    "bring": PowerHandler(_bring, choice=_anchors, outcome=power_handlers.on_success(Casting.announce_success)),
    "hand off": PowerHandler(
        _hand_off, text=_anchors, at_hand=_anchors, outcome=power_handlers.on_success(Casting.announce_success)
    ),
    "pocket": PowerHandler(_pocket),
    "unpocket": PowerHandler(
        _unpocket, choice=lambda table, hero: names.plain(dict.fromkeys(e.name for e in hero.sorcery.pocket))
    ),
    "walk": PowerHandler(_walk, choice=_anchors, outcome=power_handlers.on_success(_walked)),
    "fall": PowerHandler(_fall, outcome=power_handlers.on_success(Casting.announce_success)),
    "gateway": PowerHandler(_gateway),
}
