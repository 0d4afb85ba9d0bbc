"""Making an attack: whether it is allowed, and what it uses up."""

from collections.abc import Iterator, Sequence
from itertools import product

from rules.by_post import positions
from rules.core import names
from rules.core.errors import Breach, Forbidden, Refusal
from rules.core.names import Choice
from rules.core.table import choices
from rules.language.translate import tr, tr_context, tr_text
from rules.seventh_sea.adventuring import actions, gear
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.sheet import Hero, Item, Place
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_fight
from rules.seventh_sea.content import catalogue, effects
from rules.seventh_sea.content.catalogue import Maneuver
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.effects import wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.skirmish import blows, grapples, holds, resolution, turns
from rules.seventh_sea.skirmish.blows import PLAIN_ATTACK, STANDARD_ARROW, AttackRequest, Blow
from rules.seventh_sea.skirmish.exchanges import Exchange, GangAttack


def targets(table: SeaTable, hero: Hero | None) -> list[Hero]:
    """Everyone else in the scene, standing foes first."""
    others = [other for other in table.cast() if not other.hidden and not (hero and other.id == hero.id)]
    side = hero.is_players if hero else not table.is_gm
    return sorted(others, key=lambda other: (other.is_players == side, wounds.is_out(table, other)))


def enemies(table: SeaTable, hero: Hero) -> list[Hero]:
    """Those of the other side who still stand, less any who are keeping out of the hero's skirmish."""
    others = (other for other in targets(table, hero) if other.is_players != hero.is_players)
    return [
        other for other in others if (other.fight.round or not hero.fight.round) and not wounds.is_out(table, other)
    ]


def _maneuver_bars(content: Content, blow: Blow, hero: Hero, target: Hero) -> Iterator[Forbidden]:
    """Each reason why the declared maneuvers cannot be made with this weapon against this foe."""
    keywords, chosen = set(arms.words(content, blow.weapon)), set(blow.maneuvers)

    def barred(message: str, code: str, entry: str = "", topic: str = "Attacks") -> Forbidden:
        return Forbidden(message, Breach(code, topic, hero.id, entry))

    if alone := next((name for name in blow.maneuvers if content.all_maneuvers[name].alone and len(chosen) > 1), None):
        yield barred(
            tr(
                "{maneuver} combines with no other maneuver. Declare it alone.",
                maneuver=content.all_maneuvers[alone].label,
            ),
            "maneuver-stands-alone",
            alone,
        )
    if len(blow.called_shots) > 1 or {"Disarm", "Pommel Strike"} <= chosen:
        yield barred(tr("Those maneuvers contradict each other. Choose one of them."), "maneuvers-contradict")
    if blow.ranged(content) and (close := chosen & {"Bind", "Grapple", "Pommel Strike", "Shield Bash"}):
        yield barred(
            tr("{maneuver} is a melee maneuver. Use a melee weapon.", maneuver=content.maneuvers[min(close)].label),
            "melee-maneuver",
            min(close),
        )
    if "Bind" in chosen and not ("Fencing" in keywords and holds.fencing_sword(content, target)):
        yield barred(
            tr("A Bind needs a Fencing weapon, against a Fencing sword. Choose another maneuver."),
            "bind-needs-fencing-weapons",
            "Bind",
        )
    if "Shield Bash" in chosen and blow.weapon.name not in content.shields:
        yield barred(
            tr("A Shield Bash needs a shield, and {hero} has none on. Put one on with /gear ready.", hero=hero.name),
            "no-shield",
            "Shield Bash",
        )
    if "Pommel Strike" in chosen and keywords & {"Unarmed", "Shield"}:
        yield barred(tr("A Pommel Strike needs a weapon with a hilt. Ready one."), "no-hilt", "Pommel Strike")
    if "Grapple" in chosen and not keywords & {"Unarmed", "Grappling"}:
        yield barred(
            tr("A grapple starts with bare hands or a whip. Leave the weapon out."),
            "weapon-cannot-grapple",
            topic="Grappling",
        )
    if "Disarm" in chosen and not target.at("hand"):
        yield barred(
            tr("{target} holds no weapon to Disarm. Choose another maneuver.", target=target.name),
            "nothing-to-disarm",
            "Disarm",
        )
    if "Extra Attack" in chosen and hero.fight.extra_attacked:
        yield barred(
            tr("Extra Attack works once a turn. Choose another maneuver."), "extra-attack-used", "Extra Attack"
        )
    if "Weighted Knuckles" in keywords and chosen & {"Bind", "Disarm", "Grapple"}:
        yield barred(
            tr("Weighted Knuckles can only punch and Parry. Choose another maneuver."),
            "knuckles-only-punch",
            "Weighted Knuckles",
            "Parry",
        )


def _bars(attacker: EffectiveStats, blow: Blow, target: Hero) -> Iterator[Forbidden]:
    """Each rule that forbids this attack, other than a lack of actions."""
    hero, item, entry = attacker.hero, blow.weapon, arms.weapon(attacker.content, blow.weapon)
    weapon = attacker.content.item_name(item.name)

    def barred(message: str, code: str, topic: str, entry: str = "") -> Forbidden:
        return Forbidden(message, Breach(code, topic, hero.id, entry))

    if cause := attacker.flagged_by("no attacks"):
        if cause.id == hero.fight.stance:
            refusal = tr("{stance} allows no attacks. Change stance first.", stance=cause.label)
        else:
            refusal = tr("{cause} allows no attacks. Change that first.", cause=cause.label)
        yield barred(refusal, "no-attacks", "Attacks", cause.id)
    if blow.ranged(attacker.content) and (cause := attacker.flagged_by("no ranged attacks")):
        yield barred(
            tr(
                "The {stance} stance allows no ranged attacks. Change stance, or use a melee weapon.",
                stance=cause.label,
            ),
            "no-ranged-attacks",
            "Attacks",
            cause.id,
        )
    if entry.size == "Large" and (cause := attacker.flagged_by("no Large weapons")):
        yield barred(
            tr(
                "{hero} is {condition}, and cannot use a Large weapon. Use a smaller one.",
                hero=hero.name,
                condition=cause.label,
            ),
            "no-large-weapons",
            "Attacks",
            cause.id,
        )
    if hero.fight.grapple and not ("Disarm" in blow.maneuvers and grapples.has_caught_the_whip(hero, target)):
        yield barred(
            tr(
                "{hero} is in a grapple, where only its controller acts. Use /skirmish act to Hit, Throw or Break.",
                hero=hero.name,
            ),
            "in-a-grapple",
            "Grappling",
        )
    if hero.fight.bind and hero.fight.bind.item == item.name:
        yield barred(
            tr(
                "{hero}'s {weapon} is locked in a Bind. Use the other hand, or escape with /skirmish act.",
                hero=hero.name,
                weapon=weapon,
            ),
            "weapon-bound",
            "Two weapons",
            "Bind",
        )
    if item.broken:
        yield barred(
            tr("{hero}'s {weapon} is broken. Use another weapon.", hero=hero.name, weapon=weapon),
            "weapon-broken",
            "Attacks",
            item.name,
        )
    if hero.fight.attacked and (cause := attacker.flagged_by("one attack")):
        yield barred(
            tr(
                "{cause} allows one attack this round, and {hero} has made it. Do something else.",
                cause=cause.label,
                hero=hero.name,
            ),
            "only-one-attack",
            "Attacks",
            cause.id,
        )
    if item.unloaded and entry.range and loading(attacker.content, hero, item):
        yield barred(
            tr("{hero}'s {weapon} is not loaded. Reload it with /skirmish act.", hero=hero.name, weapon=weapon),
            "not-loaded",
            "Actions",
            item.name,
        )
    if attacker.trait("Strength") < (least := attacker.stat("Least Strength", entry.least_strength)):
        yield barred(
            tr("{weapon} needs Strength {rank}. Use another weapon.", weapon=weapon, rank=least),
            "too-weak-for-weapon",
            "Attacks",
            item.name,
        )
    for feat in blow.feats(attacker.content):
        if not effects.holds(feat.needs, attacker.tags):
            yield barred(
                tr(
                    "{hero} is not placed for {maneuver}. {note}",
                    hero=hero.name,
                    maneuver=feat.label,
                    note=tr_text(feat.note),
                ),
                "not-placed-for-maneuver",
                "Attacks",
                feat.id,
            )
    yield from _maneuver_bars(attacker.content, blow, hero, target)


def loading(content: Content, hero: Hero, item: Item) -> int:
    """The Simple Actions that it takes to load a weapon."""
    stats, entry = EffectiveStats(content, hero, weapon=item), arms.weapon(content, item)
    too_weak = isinstance(entry, catalogue.Prop) and stats.trait("Strength") < entry.spanning
    return stats.cost("reload", entry.reload) + actions.COMPLEX * too_weak


def cost(table: SeaTable, blow: Blow) -> int:
    """The Simple Actions that an attack takes, with those to ready its weapon."""
    hero = table.character(blow.attacker)
    usual = (
        actions.COMPLEX
        if blow.slow(table.content)
        else blows.attacker_stats(table, blow).cost("attack", actions.COMPLEX)
    )
    return (0 if hero.fight.attacks and not blow.slow(table.content) else usual) + actions.ready_cost(
        table.content, hero, blow.weapon
    )


def open_maneuvers(table: SeaTable, hero: Hero, target: Hero, weapon: str = "") -> list[Choice[Maneuver]]:
    """The maneuvers that the weapons in hand allow against this foe."""

    def fits(name: str) -> bool:
        blow = blows.declare(table, hero, target, AttackRequest(weapon=weapon, maneuver=name))
        placed = all(
            effects.holds(feat.needs, blows.attacker_stats(table, blow).tags) for feat in blow.feats(table.content)
        )
        return placed and not any(_maneuver_bars(table.content, blow, hero, target))

    return [choice for choice in blows.maneuvers_known(table.content, hero) if fits(choice.name)]


def check(table: SeaTable, blow: Blow) -> None:
    """Refuse an attack that cannot be made now."""
    hero, target = table.must_control(table.character(blow.attacker)), table.character(blow.target)
    present, weapon = table.open_scene().present, table.content.item_name(blow.weapon.name)
    if hero.hidden or target.hidden:
        raise Refusal(
            tr("An attack is public, and someone in it is hidden. Use /npc reveal first."), "hidden-character"
        )
    if hero.id == target.id:
        raise Refusal(
            tr("{hero} cannot attack themselves. Name someone else in target:.", hero=hero.name), "same-character"
        )
    if absent := next((each for each in (hero, target) if each.id not in present), None):
        raise Refusal(
            tr("{hero} is not in this scene. Bring them in with /scene join.", hero=absent.name), "not-in-scene"
        )
    if blow.weapon not in (*hero.items, arms.UNARMED, blows.NATURAL):
        raise Refusal(
            tr("{hero}'s {weapon} is no longer as it was. Declare the attack again.", hero=hero.name, weapon=weapon),
            "weapon-changed",
        )
    attacker = blows.attacker_stats(table, blow)
    unrated = (
        arms.weapon(table.content, blow.weapon).dr == Pool()
        and not blow.arrow
        and blow.weapon.name not in table.content.shields
    )
    if unrated and not attacker.flag("no damage"):
        raise Refusal(
            tr("The book gives no Damage Rating for {weapon}. The GM enters one with /gear add dr:.", weapon=weapon),
            "no-damage-rating",
        )
    skirmishing = table.open_scene().skirmish is not None
    table.require(
        hero.fight.round or not skirmishing,
        tr("{hero} has no Initiative. Use /skirmish join first.", hero=hero.name),
        Breach("no-initiative", "Skirmishes", hero.id),
    )
    for refusal in _bars(attacker, blow, target):
        table.forbid(refusal)
    if late := _action_bar(table, blow):
        table.forbid(late)


def _action_bar(table: SeaTable, blow: Blow) -> Forbidden | None:
    hero = table.character(blow.attacker)
    in_turn = blow.slow(table.content) or not hero.fight.attacks
    return actions.bar(
        table, hero, cost(table, blow), _action_phrase(table.content, hero, blow), in_turn=in_turn, aggressive=True
    )


def hindrance(table: SeaTable, gang: Sequence[Hero], named_foes: Sequence[Hero], weapon: str = "") -> Forbidden | None:
    """Why the first of a gang cannot make a plain attack, unless one of them can on one of these foes."""
    first = None
    # Who the foe is matters only to a monster hunter, so one foe of each kind stands for the rest.
    for hero, foe in product(gang, {foe.group or foe.id: foe for foe in named_foes}.values()):
        if not weapon or names.matches(weapon, blows.weapons(table.content, hero)):
            blow = blows.declare(table, hero, foe, AttackRequest(weapon=weapon))
            if not (why := next(_bars(blows.attacker_stats(table, blow), blow, foe), None) or _action_bar(table, blow)):
                return None
            first = first or why
    return first


def _action_phrase(content: Content, hero: Hero, blow: Blow) -> str:
    """What a refusal says that the attacker cannot do."""
    if actions.ready_cost(content, hero, blow.weapon):
        return tr_context("infinitive", "ready {item} and attack", item=content.item_name(blow.weapon.name))
    return actions.VERBS["attack"]()


def _use_up(move: SeaMove, blow: Blow) -> None:
    hero, item, entry = move.character(blow.attacker), blow.weapon, arms.weapon(move.content, blow.weapon)
    if blow.thrown:
        gear.replace(move, hero, item, item.but(place="ground"))
    elif entry.reload:
        # Even one that loads for free is left empty, since loading and firing in one round can carry a penalty.
        gear.replace(move, hero, item, item.but(unloaded=max(1, loading(move.content, hero, item))))
    elif blow.arrow != STANDARD_ARROW and (quiver := next((i for i in hero.items if i.name == blow.arrow), None)):
        gear.replace(move, hero, quiver, quiver.but(count=quiver.count - 1) if quiver.count > 1 else None)


def _quickened(table: SeaTable, blow: Blow, free: bool) -> list[str]:
    attacker = blows.attacker_stats(table, blow)
    notes = actions.quickened(attacker, *actions.readying(attacker, blow.weapon))
    notes += actions.quickened(attacker, "reload", arms.weapon(table.content, blow.weapon).reload)
    if not (free or blow.slow(table.content)):
        notes += actions.quickened(attacker, "attack", actions.COMPLEX)
    return notes


def strike(move: SeaMove, blow: Blow) -> Exchange:
    """Pay for one attack, and play it until somebody has a choice."""
    check(move, blow)
    hero, target, price = move.character(blow.attacker), move.character(blow.target), cost(move, blow)
    free = bool(hero.fight.attacks) and not blow.slow(move.content)
    actions.pay(move, hero, price, _action_phrase(move.content, hero, blow), in_turn=not free, aggressive=True)
    change_fight(move, hero, attacks=hero.fight.attacks - free, attacked=bool(hero.fight.round))
    notes = _quickened(move, blow, free) if hero.fight.round else []
    readied = blow.weapon.place in ("pack", "ground") and not blow.thrown
    if readied:
        place: Place = "worn" if blow.weapon.name in move.content.shields else "hand"
        blow = blow.but(weapon=gear.take_up(move, hero, blow.weapon, place))
    entangled = blow.maneuvers == ("Grapple",) and "Entangled" in target.conditions
    exchange = resolution.begin(move, blow, rolled=not entangled, readied=readied, notes=notes)
    _use_up(move, blow)
    return exchange


def _can_strike(table: SeaTable, hero: Hero, foe: Hero, request: AttackRequest) -> bool:
    try:
        check(table, blows.declare(table, hero, foe, request))
    except Forbidden:
        return False
    return True


def attackers(table: SeaTable, who: str) -> list[Hero]:
    """Those named, less any who have fallen or have nothing left to attack with."""
    named = table.find_all(who)
    able = [hero for hero in named if not wounds.is_out(table, hero) and (hero.fight.actions or hero.fight.attacks)]
    return [table.must_control(hero) for hero in able or named[:1] or [turns.actor(table, "")]]


def foes(table: SeaTable, hero: Hero, target: str) -> list[Hero]:
    """Those named who still stand. With no name, the one foe if there is only one."""
    named = table.find_all(target, targets(table, hero))
    if not named and len(only := enemies(table, hero)) == 1:
        return only
    if not named:
        raise Refusal(tr("Nobody was named to attack. Name someone in target:."), "no-target")
    return [foe for foe in named if not wounds.is_out(table, foe)] or named


def attack(move: SeaMove, who: str, target: str, request: AttackRequest = PLAIN_ATTACK) -> None:
    """One attack by each of those named. A gang that is given several targets spreads out over them."""
    gang = attackers(move, who)
    named_foes = foes(move, gang[0], target)
    if len(gang) > 1:
        gang = [hero for hero in gang if _can_strike(move, hero, named_foes[0], request)] or gang
    if len(named_foes) > len(gang) and len(names.split_known(target, choices(named_foes))) > 1:
        raise Refusal(
            tr("Each attacker strikes one foe, and that names more foes than attackers. Name fewer in target:."),
            "too-many-targets",
        )
    number = move.campaign.moves + 1
    shared = move.put(GangAttack(**move.asking(), scene=move.open_scene().id, declared_in=number)) if gang[1:] else None
    for at, hero in enumerate(gang):
        # Nobody keeps hitting someone who fell to an earlier member of the gang.
        still_up = [foe for foe in map(move.fresh, named_foes) if not wounds.is_out(move, foe)]
        if still_up or at == 0:
            foe = (still_up or named_foes)[at % len(still_up or named_foes)]
            exchange = strike(move, blows.declare(move, move.fresh(hero), foe, request))
            if request.feet:
                positions.remember_range(move, hero.id, foe.id, request.feet)
            move.change(exchange, declared_in=number, gang=shared.id if shared else None)
    move.game.carry_on(move)
