"""An exchange's one card: its question, and what can still be done about it."""

from dataclasses import replace

from bot.cards.card import Button, Card, Option, Row, button_rows
from bot.cards.events import byline
from bot.ui import replies
from bot.ui.actions import Interaction, action
from bot.ui.moves import play
from bot.ui.saved_commands import again
from cogs.seventh_sea.cards.attacks import attack_lines, headline
from cogs.seventh_sea.rolling import builder, rerolls
from cogs.seventh_sea.sorcery import casting
from cogs.seventh_sea.status import public_status
from rules.core.events import Tone
from rules.dice.odds import percent
from rules.language.translate import Message, headed, tr, tr_context, tr_plural, tr_text
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.effects import points, wounds
from rules.seventh_sea.rolling import odds, rolls
from rules.seventh_sea.rolling.plans import Plan, RollRequest
from rules.seventh_sea.rolling.rolls import Roll
from rules.seventh_sea.skirmish import answers, attacks, blows, exchanges, parries, powers, techniques
from rules.seventh_sea.skirmish.exchanges import SOUL_CANCELS, Exchange
from rules.seventh_sea.skirmish.parries import How, Parry
from rules.seventh_sea.wording import attacks as attack_wording

ANSWERS: dict[How, Message] = {
    "parry": Message("Parry"),
    "riposte": Message("Riposte"),
    # Translators: to Parry with a panzerhand, and then break the attacker's weapon.
    "break": Message("Parry to break"),
    "catch": Message("Catch"),
}
_TONES: dict[str, Tone] = {"defend": "asking", "hit": "asking", "wounds": "asking", "landed": "good"}


def chance_of(parry: Parry) -> str:
    plan = parry.plan
    return percent(odds.quick_chance(plan.pool, plan.tn or 0, explode_on=plan.explode_on, emphasis=plan.emphasis))


def _parry_label(table: SeaTable, exchange: Exchange, parry: Parry) -> str:
    name = ANSWERS[parry.how]()
    if parry.soul:
        return tr("{answer} ({soul} Soul) {chance}", answer=name, soul=parry.soul, chance=chance_of(parry))
    if parry.how != "catch" and len(parries.means(table, exchange.blow, parry.how)) > 1:
        return f"{name} ({table.content.item_name(parry.item.name)}) {chance_of(parry)}"
    return f"{name} {chance_of(parry)}"


def _defence(table: SeaTable, exchange: Exchange, hero: Hero) -> tuple[list[str], list[Row]]:
    key, revision = exchange.id, exchange.revision
    ways = parries.open_to(table, exchange.blow, exchange.total)
    buttons = [
        Button(_parry_label(table, exchange, parry), defend(key, revision, how), "primary")
        for how, parry in ways.items()
    ]
    needed = min((parry.plan.tn or 0 for parry in ways.values()), default=exchange.total)
    said = [tr("{hero}, roll {needed} or more to stop it.", hero=hero.name, needed=needed)]
    if hero.fight.round and hero.fight.turn == "waiting":
        usual = attacks.cost(table, blows.declare(table, hero, table.character(exchange.blow.attacker)))
        if usual == hero.fight.actions:
            said.append(tr("That would cost you your attack."))
        else:
            said.append(tr("That would cost a Simple Action."))
    more = [Button(tr("Take the hit"), take_the_hit(key, revision)), Button(tr("More…"), build(key, revision))]
    return said, [[*buttons, *more], [Button(tr("Resolve"), resolve(key, revision))]]


def taking_labels(table: SeaTable, hero: Hero, coming: int, cancelled: int) -> tuple[str, str]:
    """The buttons that take Wounds, without Soul and with it. Each says where it would leave the hero."""
    left = max(0, coming - cancelled)
    return (
        tr("Take {wounds}: {level}", wounds=coming, level=wounds.level(table, hero, coming).label),
        tr("1 Soul, take {wounds}: {level}", wounds=left, level=wounds.level(table, hero, left).label),
    )


def about_to_take(hero: Hero, coming: int) -> str:
    return tr_plural(
        "{hero} is about to take {count} Wound.", "{hero} is about to take {count} Wounds.", coming, hero=hero.name
    )


def _wounds(table: SeaTable, exchange: Exchange, hero: Hero) -> tuple[list[str], list[Row]]:
    key, revision, coming = exchange.id, exchange.revision, exchange.wounds
    plain, with_soul = taking_labels(table, hero, coming, SOUL_CANCELS)
    buttons = [Button(plain, take(key, revision, False), "primary")]
    if exchanges.may_cancel(table.content, hero):
        buttons.append(Button(with_soul, take(key, revision, True), "primary"))
    return [about_to_take(hero, coming)], [buttons]


def has_won(table: SeaTable, roll: Roll) -> bool:
    rival = rolls.find(table, roll.rival)
    return roll.beats(rival) if rival else bool(roll.success)


def _open_rolls(table: SeaTable, exchange: Exchange) -> list[Roll]:
    """The rolls on this card that somebody has the Drama to throw again, and some reason to."""
    parties = [table.character(key) for key in (exchange.blow.attacker, exchange.blow.target)]
    if exchange.stage == "landed" and wounds.is_out(table, parties[1]):
        return []
    found = []
    for hero, foe in (parties, parties[::-1]):
        kept = rolls.recent(table, hero.id)
        for roll in kept.rolls if kept and points.drama_of(table, hero, foe) else ():
            rival = rolls.find(table, roll.rival)
            follow_up = roll.sequel or (rival.sequel if rival else None)
            won = has_won(table, roll) and exchange.stage != "parried"
            found += [roll] if follow_up and follow_up.card == exchange.id and not won else []
    return found


def technique_buttons(table: SeaTable, exchange: Exchange) -> list[Button]:
    """The techniques and sorceries that an attack offers as it stands."""
    buttons = []
    for index, offer in enumerate(exchanges.offers(table, exchange)):
        price = powers.price(table.content, offer.stats.hero, offer.source)
        label = offer.feature.label + (f" ({price})" if price else "")
        buttons.append(Button(label, choose(exchange.id, exchange.revision, index), "success"))
    return [*buttons, *casting.exchange_buttons(table, exchange)]


def aftermath_buttons(table: SeaTable, exchange: Exchange) -> list[Button]:
    return [*technique_buttons(table, exchange), *rerolls.reroll_buttons(table, _open_rolls(table, exchange))]


def _again_button(table: SeaTable, exchange: Exchange) -> list[Button]:
    target = table.get(Hero, exchange.blow.target)
    stands = target is not None and not wounds.is_out(table, target)
    return (
        [Button(tr("Again"), again(exchange.declared_in))]
        if exchange.declared_in and stands and not exchange.open
        else []
    )


def exchange_card(table: SeaTable, exchange: Exchange) -> Card:
    blow, tone = exchange.blow, _TONES.get(exchange.stage, "plain")
    purpose = " · ".join(filter(None, (blow.label, attack_wording.manner(table.content, blow))))
    parties = [table.get(Hero, key) for key in (blow.attacker, blow.target)]
    # The GM's coin goes to the player in it, whichever side they are on.
    player = next((hero.id for hero in parties if hero and hero.is_players), None)
    card = Card(
        headline(exchange),
        attack_lines(table, exchange),
        tone=tone,
        character=player,
        byline=byline(table, blow.attacker, exchange.names[0], purpose),
        details=True,
        topic="Attacks",
    )
    if exchange.past or exchange.outcome:
        return replace(card, rows=button_rows(_again_button(table, exchange)))
    said: list[str] = []
    rows: list[Row] = []
    buttons = [*aftermath_buttons(table, exchange), *_again_button(table, exchange)]
    if exchange.stage == "hit":
        said = [tr("{attacker}, choose before the Damage Roll.", attacker=exchange.names[0])]
        buttons.insert(0, Button(tr("Roll damage"), roll_damage(exchange.id, exchange.revision), "primary"))
    elif exchange.open:
        hero = table.character(blow.target)
        said, rows = (_defence if exchange.stage == "defend" else _wounds)(table, exchange, hero)
        said += filter(None, [" · ".join(public_status(table, hero))])
        buttons += (
            [Button(tr("Resolve"), resolve(exchange.id, exchange.revision))] if exchange.stage == "wounds" else []
        )
    said += [
        headed(offer.feature.label, tr_text(offer.feature.note))
        for offer in exchanges.offers(table, exchange)
        if offer.feature.note
    ]
    return replace(card, rows=[*rows, *button_rows(buttons)][:4], question=said)


@action("sea.defend")
async def defend(interaction: Interaction, exchange: int, revision: int, how: How) -> None:
    await play(interaction, answers.defend, exchange, revision, how)


@action("sea.defend.none")
async def take_the_hit(interaction: Interaction, exchange: int, revision: int) -> None:
    await play(interaction, answers.defend, exchange, revision, None)


@action("sea.defend.build")
async def build(interaction: Interaction, key: int, revision: int) -> None:
    """Open the builder for a Parry, to add Raises or Soul or to see its chance."""
    table = await replies.current_table(interaction)
    exchange = answers.waiting(table, key, revision, "defend")
    ways = parries.open_to(table, exchange.blow, exchange.total)
    usual: How = next(iter(ways)) if ways else "parry"

    def how(request: RollRequest) -> How:
        return next((way for way in reversed(ways) if f"pick:{way}" in request.tags), usual)

    def make(move: SeaMove, request: RollRequest) -> None:
        answers.defend(move, key, revision, how(request), request)

    def plan(now: SeaTable, hero: Hero, request: RollRequest) -> Plan:
        answers.waiting(now, key, revision, "defend")
        return parries.best(now, exchange.blow, exchange.total, how(request), request).plan

    others = [Option(ANSWERS[way](), f"pick:{way}") for way in ways if way != usual]
    items = parries.means(table, exchange.blow, "parry")
    others += [
        Option(tr("With {item}", item=table.content.item_name(name)), f"with:{name}")
        for name in dict.fromkeys(i.name for i in items)
        if len(items) > 1
    ]
    attempt = builder.Attempt(exchange.blow.target, make, plan, extras=lambda table, hero, request: others)
    item = ways[usual].item if ways else arms.UNARMED
    request = blows.weapon_request(table.content, table.character(exchange.blow.target), item)
    await builder.open_builder(
        interaction, attempt, request.but(tags=parries.TAGS, title=tr_context("after a name", "parries"))
    )


@action("sea.damage")
async def roll_damage(interaction: Interaction, exchange: int, revision: int) -> None:
    await play(interaction, answers.roll_damage, exchange, revision)


@action("sea.defend.take")
async def take(interaction: Interaction, exchange: int, revision: int, soul: bool) -> None:
    await play(interaction, answers.take, exchange, revision, soul)


@action("sea.technique")
async def choose(interaction: Interaction, exchange: int, revision: int, index: int) -> None:
    await play(interaction, techniques.choose, exchange, revision, index)


@action("sea.resolve")
async def resolve(interaction: Interaction, exchange: int, revision: int) -> None:
    await play(interaction, answers.resolve, exchange, revision)
