"""Sorte: strands, Blessing and Curse Dice, and Fate Lashes."""

from fractions import Fraction

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.model import swap
from rules.core.names import Choice
from rules.language.translate import Message, book_name, tr, tr_context, tr_name, tr_plural
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.lore import Strand, Working
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import catalogue, labels
from rules.seventh_sea.content.roll_and_keep import NEVER, Pool, Throw
from rules.seventh_sea.effects import points, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.rolling import rolls
from rules.seventh_sea.rolling.plans import Plan
from rules.seventh_sea.rolling.rolls import Roll
from rules.seventh_sea.sorcery import power_handlers, working_text, workings
from rules.seventh_sea.sorcery.events import ArcanaRead, FateLashed, StrandNoted, StrandsSensed
from rules.seventh_sea.sorcery.power_handlers import Casting, Outcome, Perform, PowerHandler

SUITS = (book_name("Coins"), book_name("Cups"), book_name("Staves", "suit"), book_name("Swords"))
SENSE_TN, CUT_TN, SPIN_TN = 15, 40, 50
TN_A_POINT, TN_A_DIE = 10, 15
POINTS_A_GIFT, POINTS_A_PRICE = 15, 10
LASH_SOUL, LASH_WOUNDS, SCAR_DAYS = 3, Pool(rolled=2, kept=1), 90
STRONGEST = 10
_POINTS_OUT_OF_RANGE = Message(
    "The number of points, up or down, must be from 1 to {most}, not {number:,}. Give a number in that range."
)
_DICE_OUT_OF_RANGE = Message(
    "The number of dice, up or down, must be from 1 to {most}, not {number:,}. Give a number in that range."
)
CAREFUL = "careful"
"""Marks the plan of a roll in which no die may explode twice."""
LASH, TUGGED = "Fate Lash", "Tugged strand"
STRETCHED = {f"{suit} stretched": suit for suit in SUITS}
FATE_DICE = {f"{suit} {kind}": kind for suit in SUITS for kind in ("Blessing", "Curse")}


def _suits(table: SeaTable, hero: Hero) -> list[Choice[str]]:
    return catalogue.words(SUITS, labels.SUIT)


def _knack(suit: str) -> str:
    return f"{suit} Knack"


def _as_choice(strand: Strand) -> Choice[str]:
    key = working_text.strand_key(strand)
    return Choice(key, key, translated=lambda: strand.label)


def _strands(table: SeaTable, hero: Hero) -> list[Choice[str]]:
    return [_as_choice(strand) for strand in hero.sorcery.strands]


def _seen(hero: Hero, key: str) -> Strand | None:
    return next((strand for strand in hero.sorcery.strands if working_text.strand_key(strand) == key), None)


def _chosen(casting: Casting) -> Strand:
    strand = _seen(casting.hero, casting.given.choice)
    assert strand
    return strand


def _between(casting: Casting) -> Strand:
    """The strand that was named, as the witch knows it if she does."""
    typed = limits.name(casting.given.text)
    known = names.plain(hero.name for hero in casting.move.characters())
    other = names.exactly(typed, known, any_language=False) or typed
    ends = sorted((casting.target.name, other), key=names.fold)
    strand = Strand(suit=casting.given.choice, ends=(ends[0], ends[1]))
    of_the_suit = (old for old in casting.hero.sorcery.strands if old.suit == strand.suit)
    return next((old for old in of_the_suit if all(map(names.same, old.ends, strand.ends))), strand)


def _keep(casting: Casting, strand: Strand) -> None:
    """Remember a strand. Past the limit, the one that was seen longest ago is forgotten."""
    hero = casting.hero
    strands = swap(hero.sorcery.strands, _seen(hero, working_text.strand_key(strand)), strand)
    workings.change(casting.move, hero, strands=strands[-limits.ON_SHEET :])


def _roll(casting: Casting, suit: str, trait: str, tn: int | None, title: str) -> None:
    knack, hero = _knack(suit), casting.hero
    casting.move.require(
        casting.knack(knack) or trait == "Intelligence",
        tr(
            "{hero} can see {suit} strands, but needs the Knack to work them. Buy {knack} with /sea xp.",
            hero=hero.name,
            suit=tr_name(suit, labels.SUIT),
            knack=casting.move.content.knack_name(knack),
        ),
        Breach("knack-lacking", "Blessing and Curse Dice", hero.id, knack),
    )
    plan = casting.plan(knack, trait, tn, title)
    if casting.given.careful and plan.explode_on != NEVER:
        plan = plan.but(
            explode_on=NEVER, watched=(*plan.watched, CAREFUL), notes=(*plan.notes, tr("No die explodes twice"))
        )
    casting.throw(plan)


def lash_chance(plan: Plan) -> Fraction:
    explodes = Fraction(NEVER - plan.explode_on, 10)
    return 1 - (1 - explodes**2) ** plan.pool.rolled


def _lash(casting: Casting, roll: Roll) -> None:
    move = casting.move
    for _ in (chain for chain in (*roll.throw.kept, *roll.throw.dropped) if len(chain) > 2):
        hero = casting.hero
        short = max(0, LASH_SOUL - EffectiveStats(casting.move.content, hero).soul)
        casting.emit(FateLashed(name=hero.name))
        points.move_soul(move, hero, -LASH_SOUL, Reason.FEATURE, move.content.workings[LASH].label)
        if short:
            wounds.suffer(
                move, hero, sum(power_handlers.harm(move, hero, LASH_WOUNDS, tr("Soul short")) for _ in range(short))
            )
        workings.lay(move, hero, workings.timed(move, hero, Working(name=LASH), "days", SCAR_DAYS))
        rolls.close(move, roll)


def _on_success(follow: Perform) -> Outcome:
    """Every Sorte roll risks a Fate Lash, whether or not it succeeds."""

    def settle(casting: Casting, roll: Roll, before: Roll | None) -> None:
        if rolls.newly_won(roll, before):
            follow(casting)
        _lash(casting, roll)

    return settle


def _sense(casting: Casting) -> None:
    witch, other = casting.caster, casting.target
    sensed = StrandsSensed(
        character=witch.id, name=witch.name, subject=other.id, subjects_name=other.name, strands=casting.degree
    )
    casting.move.emit(sensed, witch, other)


def _note(casting: Casting) -> None:
    strand, strength = _between(casting), casting.given.number
    if strength is not None:
        strand = strand.but(strength=limits.amount(strength, tr("strength of a strand"), most=STRONGEST))
    _keep(casting, strand)
    casting.emit(StrandNoted(name=casting.caster.name, strand=strand))


def _court(casting: Casting) -> None:
    casting.move.gm_only(tr("Only the GM can place or lift a Court Card."))
    strand = _chosen(casting)
    _keep(casting, strand.but(court=not strand.court))
    casting.tell(
        tr("{strand} no longer has a Court Card", strand=strand.label)
        if strand.court
        else tr("{strand} has a Court Card", strand=strand.label)
    )


def _seek(casting: Casting) -> None:
    _roll(
        casting,
        casting.given.choice,
        "Intelligence",
        SENSE_TN,
        tr_context("after a name", "seeks {strand}", strand=_between(casting).label),
    )


def _found(casting: Casting) -> None:
    _keep(casting, _between(casting))
    casting.announce_success()


def _read(casting: Casting) -> None:
    _roll(
        casting,
        "Arcana",
        "Intelligence",
        SENSE_TN,
        tr_context("after a name", "reads {target}'s Arcana", target=casting.target.name),
    )


def _revealed(casting: Casting) -> None:
    other = casting.target
    arcana = tuple(held for held in other.advantages if casting.move.content.qualities[held.name].source == "Arcana")
    read = ArcanaRead(character=casting.caster.id, subjects_name=other.name, arcana=arcana, secret=not other.is_players)
    casting.move.emit(read, casting.caster)


def _bless_or_curse(casting: Casting) -> None:
    if casting.power.handler == "bless":
        title = tr_context("after a name", "blesses {target}", target=casting.target.name)
    else:
        title = tr_context("after a name", "curses {target}", target=casting.target.name)
    _roll(casting, casting.given.choice, "Willpower", None, title)


def _give_fate_dice(casting: Casting, roll: Roll, before: Roll | None) -> None:
    suit, kind = casting.given.choice, "Blessing" if casting.power.handler == "bless" else "Curse"
    rank = casting.knack(_knack(suit))
    for bearer, gift, step in ((casting.target, kind, POINTS_A_GIFT), (casting.hero, "Curse", POINTS_A_PRICE)):
        dice = max(0, roll.total) // step - (max(0, before.total) // step if before else 0)
        gained = casting.working(f"{suit} {gift}", rank=rank, number=dice)
        workings.count(casting.move, bearer, gained)
        casting.emit(workings.laid([bearer], gained))
    _lash(casting, roll)


def _must_have_no_court_card(casting: Casting, strand: Strand) -> Strand:
    casting.move.require(
        not strand.court,
        tr("{strand} has a Court Card, and cannot be touched. Wait for it to go.", strand=strand.label),
        Breach("court-card", "Blessing and Curse Dice", casting.caster.id),
    )
    return strand


def _amount(casting: Casting, out_of_range: Message) -> int:
    number = abs(casting.given.number or 0)
    if not 1 <= number <= STRONGEST:
        raise Refusal(out_of_range(most=STRONGEST, number=number), "out-of-range")
    return number


def _tug(casting: Casting) -> None:
    strand = _must_have_no_court_card(casting, _chosen(casting))
    points_ = _amount(casting, _POINTS_OUT_OF_RANGE)
    casting.move.require(
        not strand.strength or 1 <= strand.strength + (casting.given.number or 0) <= STRONGEST,
        tr(
            "That strand has strength {strength}, and must stay from 1 to {most}. Tug it less.",
            strength=strand.strength,
            most=STRONGEST,
        ),
        Breach("strand-out-of-range", "Blessing and Curse Dice", casting.caster.id),
    )
    _roll(
        casting,
        strand.suit,
        "Willpower",
        TN_A_POINT * points_,
        tr_context("after a name", "tugs {strand}", strand=strand.label),
    )


def _tugged(casting: Casting) -> None:
    # By the time of a reroll, the strand may have been forgotten.
    if strand := _seen(casting.hero, casting.given.choice):
        days = casting.knack(_knack(strand.suit))
        tugged = casting.working(
            TUGGED,
            rank=days,
            text=working_text.of_tug(strand, casting.given.number or 0),
        )
        casting.lay(casting.hero, workings.timed(casting.move, casting.hero, tugged, "days", max(1, days)), beside=True)


def _stretch(casting: Casting) -> None:
    suit, other = casting.given.choice, casting.target
    for strand in casting.hero.sorcery.strands:
        if strand.suit == suit and other.name in strand.ends:
            _must_have_no_court_card(casting, strand)
    _roll(
        casting,
        suit,
        "Willpower",
        TN_A_DIE * _amount(casting, _DICE_OUT_OF_RANGE),
        tr_context("after a name", "stretches {target}'s {suit}", target=other.name, suit=tr_name(suit, labels.SUIT)),
    )


def _stretched(casting: Casting) -> None:
    suit, dice = casting.given.choice, casting.given.number
    working = casting.working(f"{suit} stretched", rank=casting.knack(_knack(suit)), number=dice, lasts="roll")
    casting.lay(casting.target, working)


def _cut(casting: Casting) -> None:
    strand = _must_have_no_court_card(casting, _chosen(casting))
    _roll(casting, strand.suit, "Willpower", CUT_TN, tr_context("after a name", "cuts {strand}", strand=strand.label))


def _severed(casting: Casting) -> None:
    hero = casting.hero
    left = tuple(strand for strand in hero.sorcery.strands if working_text.strand_key(strand) != casting.given.choice)
    workings.change(casting.move, hero, strands=left)
    casting.announce_success()


def _spin(casting: Casting) -> None:
    _roll(
        casting,
        casting.given.choice,
        "Willpower",
        SPIN_TN,
        tr_context("after a name", "spins {strand}", strand=_between(casting).label),
    )


def _spun(casting: Casting) -> None:
    _keep(casting, _between(casting))
    casting.announce_success()


def add_fate_dice(move: SeaMove, plan: Plan, thrown: Throw) -> Throw:
    if CAREFUL in plan.watched:
        thrown = power_handlers.with_dice_changed(
            plan, thrown, lambda chain: (*chain, move.roll(10)) if chain == (10,) else chain
        )
    for name in (name for name in plan.watched if name in FATE_DICE):
        hero = move.character(plan.character)
        if working := heritage.at_work(hero, name):
            faces = [move.roll(10) for _ in range(min(working.number, limits.DICE))]
            sign, last = (1, 1) if FATE_DICE[name] == "Blessing" else (-1, 10)
            gone = faces.count(last)
            workings.count(move, hero, working.but(number=-gone))
            detail = ", ".join(map(str, faces))
            if gone:
                # Translators: How many Blessing or Curse Dice this roll has used up.
                detail += "; " + tr_plural("{count} gone", "{count} gone", gone)
            said = f"{move.content.workings[name].label} ({detail})"
            thrown = thrown.but(extras=(*thrown.extras, (said, sign * sum(faces))))
    return thrown


HANDLERS = {
    "sense": PowerHandler(_sense),
    "note strand": PowerHandler(_note, choice=_suits),
    "court card": PowerHandler(
        _court, choice=_strands, at_hand=lambda table, hero: table.is_gm and hero.sorcery.strands
    ),
    "seek": PowerHandler(_seek, choice=_suits, outcome=_on_success(_found)),
    "arcana": PowerHandler(_read, outcome=_on_success(_revealed)),
    "bless": PowerHandler(_bless_or_curse, outcome=_give_fate_dice, choice=_suits),
    "curse": PowerHandler(_bless_or_curse, outcome=_give_fate_dice, choice=_suits),
    "tug": PowerHandler(_tug, choice=_strands, outcome=_on_success(_tugged)),
    "stretch": PowerHandler(_stretch, choice=_suits, outcome=_on_success(_stretched)),
    "cut": PowerHandler(_cut, choice=_strands, outcome=_on_success(_severed)),
    "spin": PowerHandler(_spin, choice=_suits, outcome=_on_success(_spun)),
}
