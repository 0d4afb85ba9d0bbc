"""What an exchange's card says."""

from collections.abc import Iterable, Iterator

from bot.cards import text
from bot.cards.card import Byline
from bot.cards.dice import DiceLine, Face
from bot.cards.events import byline
from cogs.chronica.cards import dice
from cogs.chronica.cards.stories import aftermath
from rules.chronica.character.sheet import Table, aspect_label
from rules.chronica.conflict.exchange import Blow, Exchange
from rules.chronica.content.labels import label_of
from rules.chronica.rolling.pool import OUTCOMES, Roll
from rules.chronica.wording.rolls import notes
from rules.core import names
from rules.core.name_lists import grouped_names
from rules.dice.labels import label_lines
from rules.language.translate import Message, tr, tr_plural

CROWD = 3
"""From this many blows on, each gets one line, and the defenders' dice are behind Details."""

_RESULTS = {
    "hit": Message("{attacker} hits {target} for {hits}"),
    "stopped": Message("{defender} stops {attacker}"),
    "failed": Message("{attacker} fails against {target}"),
    "already-out": Message("{attacker} finds {target} already out"),
    "out-by-rush": Message("{target} is out after a failed Rush"),
    "condition": Message("{condition} d{die} on {target}, free for {attacker}"),
    "negated": Message("{condition} ends"),
    "cursed": Message("{target} is cursed with {curse} d{die}"),
    "conflict-ended": Message("Cancelled, as the conflict ended"),
    "scene-ended": Message("Cancelled, as the scene ended"),
    "character-gone": Message("Cancelled, as {character} is gone"),
}
_ATTEMPTS = {
    "maneuver": Message("{actors} tries for {condition} on {targets}", "{actors} try for {condition} on {targets}"),
    "negate": Message("{actors} tries to end {condition}", "{actors} try to end {condition}"),
    "curse": Message("{actors} tries to curse {targets}", "{actors} try to curse {targets}"),
    "attack": Message("{actors} attacks {targets}", "{actors} attack {targets}"),
}


_GOES_FOR = Message("{attackers} goes for {target}", "{attackers} go for {target}")


def _everyone(called: Iterable[str]) -> str:
    return names.listing(grouped_names(called))


def _attempt(exchange: Exchange) -> str:
    return _ATTEMPTS[exchange.purpose](
        count=len(exchange.rolls),
        actors=_everyone(roll.name for roll in exchange.rolls),
        targets=_everyone(blow.target_name for blow in exchange.blows),
        condition=exchange.effect.label if exchange.effect else "",
    )


def _ended_as(blow: Blow, kind: str) -> bool:
    return blow.result is not None and blow.result.kind == kind


def _is_settled_maneuver(exchange: Exchange) -> bool:
    blow, *others = exchange.blows
    return bool(exchange.effect and exchange.done and not others and not (blow.result and blow.result.cancelled))


def title(exchange: Exchange) -> str:
    first, *others = exchange.blows
    if exchange.effect:
        return OUTCOMES[first.hits]() if _is_settled_maneuver(exchange) else _attempt(exchange)
    actors = _everyone(roll.name for roll in exchange.rolls)
    targets = _everyone(blow.target_name for blow in exchange.blows)
    if first.hits and not others:
        return (
            tr("{attacker} wounds {target}", attacker=actors, target=targets)
            if first.injury
            else tr("{attacker} hits {target} for {hits}", attacker=actors, target=targets, hits=first.hits)
        )
    if exchange.done and (landed := [blow for blow in exchange.blows if blow.hits]):
        hitters = list(dict.fromkeys(exchange.rolls[blow.roll].name for blow in landed))
        actors, victims = _everyone(hitters), _everyone(blow.target_name for blow in landed)
        return tr_plural(
            "{actors} hits {targets}", "{actors} hit {targets}", len(hitters), actors=actors, targets=victims
        )
    if all(_ended_as(blow, "stopped") for blow in exchange.blows):
        count = len({blow.target for blow in exchange.blows})
        return tr_plural("{targets} stops {actors}", "{targets} stop {actors}", count, targets=targets, actors=actors)
    return _attempt(exchange)


def actor(table: Table, exchange: Exchange) -> Byline | None:
    """A gang has no one portrait."""
    roll, *others = exchange.rolls
    return None if others else byline(table, roll.character, roll.name, roll.label)


def _least_to_count(blow: Blow) -> int:
    """What a face of the blow had to reach. Until someone has defended, every face still counts."""
    defence = blow.passive or (blow.reaction if _ended_as(blow, "stopped") else None)
    return defence.primary if defence else blow.needed or 0


def _aimed(roll: Roll, blow: Blow) -> list[Face]:
    """Those of the roll's dice that went to this blow's target."""
    left, shown = list(blow.faces), []
    for face in dice.faces(roll, _least_to_count(blow)):
        if face.number in left:
            left.remove(face.number)
            shown.append(face)
    return shown


def _acting_pool(table: Table, roll: Roll, target: int) -> list[str]:
    skill = table.content.skill_name(roll.skill)
    others = [thrown.name for thrown in roll.dice if thrown.name != table.content.english_name(roll.skill)]
    if len(others) == 1 and others[0] not in roll.aspects:
        return dice.short_pool_lines(
            table, roll, tr("{skill} with the {tool}", skill=skill, tool=label_of(others[0])), target
        )
    return dice.pool_lines(table, roll, skill, target)


def _result(exchange: Exchange, blow: Blow) -> str:
    attacker, result = exchange.rolls[blow.roll].name, blow.result
    if result is None and not blow.hits:
        return _GOES_FOR(count=1, attackers=attacker, target=blow.target_name)
    name = result.name if result else ""
    return _RESULTS[result.kind if result else "hit"](
        attacker=attacker,
        target=blow.target_name,
        defender=blow.defender_name or blow.target_name,
        hits=blow.hits,
        condition=aspect_label(name),
        curse=name,
        character=name,
        die=result and result.die,
    )


def _defences(table: Table, exchange: Exchange, blow: Blow) -> list[str]:
    lines: list[str] = []
    if reaction := blow.reaction:
        who, skill = reaction.name, table.content.skill_name(reaction.skill)
        said = (
            tr("{defender}'s {skill} stops it", defender=who, skill=skill)
            if reaction.primary > blow.primary
            else tr("{defender}'s {skill} fails", defender=who, skill=skill)
        )
        lines += dice.short_pool_lines(table, reaction, said, blow.primary + 1)
    if passive := blow.passive:
        who, skill = passive.name, table.content.skill_name(passive.skill)
        said = (
            tr("{defender} resists with {skill}", defender=who, skill=skill)
            if exchange.effect
            else tr("{defender} defends with {skill}", defender=who, skill=skill)
        )
        lines += dice.short_pool_lines(table, passive, said, passive.primary)
    if blow.needed and (die := exchange.target.die):
        lines.append(DiceLine([dice.face(die, blow.needed)], tr("The difficulty, a d{die}", die=die)))
    elif blow.needed:
        lines.append(tr("Needed {target}", target=blow.needed))
    return lines


def _injury(blow: Blow) -> list[str]:
    if not blow.injury:
        return []
    if blow.worded_by == "nobody":
        return [tr("{target} takes a d{die} injury", target=blow.target_name, die=blow.injury.die)]
    return [tr("{target} suffers {injury}", target=blow.target_name, injury=blow.injury)]


def _one_blow(table: Table, exchange: Exchange) -> list[str]:
    [blow], roll = exchange.blows, exchange.rolls[0]
    lines = [*_acting_pool(table, roll, _least_to_count(blow)), *_defences(table, exchange, blow)]
    if _is_settled_maneuver(exchange) and not blow.hits:
        return [text.quiet(_attempt(exchange)), *lines]
    in_title = _ended_as(blow, "stopped") or (_ended_as(blow, "hit") and not blow.injury)
    return [*lines, *([_result(exchange, blow)] if blow.result and not in_title else []), *_injury(blow)]


def _coming(exchange: Exchange, blows: Iterable[Blow]) -> Iterator[str]:
    """A gang's unanswered blows: one line for each target, with the highest die of each attacker."""
    aimed: dict[str, list[Roll]] = {}
    for blow in blows:
        aimed.setdefault(blow.target_name, []).append(exchange.rolls[blow.roll])
    for target, rolls in aimed.items():
        attackers = _everyone(roll.name for roll in rolls)
        said = _GOES_FOR(count=len(rolls), attackers=attackers, target=target)
        yield DiceLine([dice.faces(roll)[0] for roll in rolls], said)


def _several_blows(table: Table, exchange: Exchange) -> list[str]:
    first, *gang = exchange.rolls
    lines: list[str] = [*map(text.quiet, label_lines(first.label))] if gang else _acting_pool(table, first, 0)
    crowd, waiting = len(exchange.blows) >= CROWD, list[Blow]()
    for blow in (blow for blow in exchange.blows if blow.faces or blow.result):
        if crowd and gang and not (blow.result or blow.hits):
            waiting.append(blow)
            continue
        roll, said = exchange.rolls[blow.roll], _result(exchange, blow)
        lines.append(DiceLine(_aimed(roll, blow), said) if blow.faces else said)
        if not crowd:
            lines += [*(notes(roll) if gang else ()), *_defences(table, exchange, blow)]
        lines += _injury(blow)
    if crowd and gang:
        lines += [*_coming(exchange, waiting), *dice.crowd_notes(exchange.rolls)]
    return lines


def lines(table: Table, exchange: Exchange) -> list[str]:
    blows = _one_blow(table, exchange) if len(exchange.blows) == 1 else _several_blows(table, exchange)
    return [*blows, *aftermath(table, exchange)]
