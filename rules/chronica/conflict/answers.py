"""Answers to an exchange: defending, taking damage, splitting dice, opposing, and wording an injury."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.chronica.character import ardor, aspects
from rules.chronica.character.sheet import Character, Move, Table
from rules.chronica.conflict import damage, defence, flow, state, turns
from rules.chronica.conflict.defence import Threat
from rules.chronica.conflict.events import InjuryWorded
from rules.chronica.conflict.exchange import Blow, Exchange, question, update
from rules.chronica.rolling import rolls
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest
from rules.chronica.rolling.rolls import Preview
from rules.chronica.rolling.sources import Situation, base_die
from rules.core import limits, names
from rules.core.errors import Refusal
from rules.language.translate import tr, tr_context

RUSH = "rush"


def _threat(table: Table, exchange_id: int, revision: int) -> tuple[Threat, int]:
    exchange, index, _ = question(table, exchange_id, revision)
    return Threat.of(table, exchange, index), index


def add_to_passive(move: Move, exchange_id: int, revision: int, picked: Sequence[str]) -> None:
    threat, index = _threat(move, exchange_id, revision)
    request = RollRequest(invoke="; ".join(key for key in picked if key != RUSH), rush=RUSH in picked)
    threat.passive(request)
    update(move, threat.exchange, index, passive_plan=request)
    with move.on_card(exchange_id):
        move.tell(tr("{defender} readies a defence", defender=threat.defender.name), threat.defender)


def added(blow: Blow) -> list[str]:
    request = blow.passive_plan
    return [*filter(None, request.invoke.split("; ")), *([RUSH] if request.rush else [])]


def switch_addition(move: Move, exchange_id: int, revision: int, key: str) -> None:
    keys = added(_threat(move, exchange_id, revision)[0].blow)
    add_to_passive(move, exchange_id, revision, [one for one in keys if one != key] if key in keys else [*keys, key])


@dataclass(frozen=True, slots=True)
class Defence:
    """A reaction, or with `reacting` false the passive defence alone."""

    exchange: int
    revision: int
    reacting: bool
    for_all: bool = False
    """Leave the other blows at this defender to standing orders, so that a crowd takes one tap."""

    def _threat(self, table: Table) -> Threat:
        return _threat(table, self.exchange, self.revision)[0]

    def actor(self, table: Table) -> Character:
        return self._threat(table).defender

    def title(self, table: Table) -> str:
        name = self.actor(table).name
        return tr("{defender} reacts", defender=name) if self.reacting else tr("{defender} stands firm", defender=name)

    def skills(self, table: Table) -> Sequence[str]:
        threat = self._threat(table)
        usual = threat.reaction_skills() if self.reacting else [threat.passive_skill() or "Will"]
        if threat.is_attack or threat.exchange.purpose == "curse":
            return sorted(usual, key=lambda skill: all(a.skill != skill for a in threat.possible_reactions()))
        return list(
            dict.fromkeys(
                [*usual, *(skill for skill in table.content.skills if threat.defender.is_offered(table.content, skill))]
            )
        )

    def situation(self, table: Table, request: RollRequest) -> Situation:
        threat = self._threat(table)
        return threat.situation(base_die(table, threat.defender, request.skill).skill if self.reacting else None)

    def _build(self, threat: Threat, request: RollRequest) -> BuiltPool:
        return threat.reaction(request) if self.reacting else threat.passive(request)

    def preview(self, table: Table, request: RollRequest) -> Preview:
        threat = self._threat(table)
        built = self._build(threat, request)
        # Translators: it follows "Against", and is the number that a defender must roll.
        return Preview(built, tr("{number}, to stop it", number=threat.blow.primary + 1), [threat.chance(built)])

    def make(self, move: Move, request: RollRequest | None) -> None:
        """With no plan, the passive defence is rolled with whatever was chosen to add to it."""
        threat, index = _threat(move, self.exchange, self.revision)
        reaction = request if self.reacting else None
        passive = threat.blow.passive_plan if self.reacting or request is None else request
        if request:
            rolls.warn(self._build(threat, request), request)
        cost = (threat.reaction(reaction).cost if reaction else 0) + (
            threat.planned_passive(passive).cost if threat.blow.free else 0
        )
        ardor.must_afford(
            threat.defender, cost, tr_context("what Ardor pays for", "that defence, with what is added to it,")
        )
        with state.recording(move, threat.exchange):
            defence.defend(move, threat.exchange, index, reaction, passive)
            if self.for_all:
                _answer_the_rest(move, threat.exchange, threat.defender)
            flow.carry_on(move)


def _answer_the_rest(move: Move, exchange: Exchange, defender: Character) -> None:
    blows = move.fresh(exchange).blows
    for index, blow in enumerate(blows):
        if blow.defender == defender.id and blow.stage == "queued":
            update(move, exchange, index, asks="never")


def take_damage(move: Move, exchange_id: int, revision: int, lost: int) -> None:
    exchange, index, _ = question(move, exchange_id, revision)
    options = damage.ways_open(move, exchange, index) if exchange.blows[index].stage == "injure" else []
    way = next((way for way in options if way.vigor == lost), None)
    if way is None:
        raise Refusal(
            tr("Vigor has changed since that was offered. Choose again from the card, or from /todo."),
            "vigor-has-changed",
        )
    with state.recording(move, exchange):
        damage.suffer(move, exchange, index, way)
        flow.carry_on(move)


def split(move: Move, exchange_id: int, revision: int, index: int | None) -> None:
    """Give the next face to one target, or with no target deal them all."""
    exchange = state.here(move, Exchange, exchange_id)
    if not exchange.unassigned or exchange.revision != revision:
        raise Refusal(
            tr("That face has already been given. The card shows how the exchange stands."), "face-already-given"
        )
    move.must_control(exchange.attacker(move, exchange.blows[0]))
    with move.on_card(exchange_id):
        name = exchange.rolls[0].name
        if index is None:
            move.tell(tr("{attacker} deals the dice round", attacker=name))
        else:
            move.tell(
                tr(
                    "{attacker} deals the {face} to {target}",
                    attacker=name,
                    face=exchange.unassigned[0],
                    target=exchange.blows[index].target_name,
                )
            )
    with state.recording(move, exchange):
        if index is None:
            flow.deal(move, exchange)
        else:
            flow.give_face(move, exchange, index)
        flow.carry_on(move)


def resolve(move: Move, exchange_id: int) -> None:
    """The GM has standing orders answer for everyone whom this exchange is waiting for."""
    move.gm_only(tr("Only the GM can resolve a wait with standing orders."))
    exchange = state.here(move, Exchange, exchange_id)
    if exchange.done:
        raise Refusal(tr("That exchange is already over. Its card shows how it ended."), "exchange-over")
    awaited = {wait.character for wait in exchange.waits}
    with state.recording(move, exchange):
        flow.advance(move, exchange, resolving=awaited)
        flow.carry_on(move)


def can_be_opposed(exchange: Exchange, blow: Blow) -> bool:
    return exchange.purpose == "maneuver" and exchange.arena is not None and bool(blow.hits) and blow.defender is None


def interfere(move: Move, exchange_id: int, who: str = "") -> None:
    """Oppose, with a reaction, a maneuver that was aimed at its maker, the scene or a third party."""
    exchange, conflict = state.here(move, Exchange, exchange_id), state.under_way(move)
    opposer = move.acting(who)
    turns.must_stand(move, conflict, opposer)
    for index, blow in enumerate(exchange.blows):
        maker, holder = exchange.attacker(move, blow), damage.bearer(move, blow.target)
        made = aspects.named(holder, exchange.effect.name) if exchange.effect else None
        fresh = made and made.free_for == maker.id and (maker.id in conflict.turn or conflict.arena == "chase")
        if can_be_opposed(exchange, blow) and fresh and opposer.id != maker.id:
            aspects.replace(move, holder, made, blow.displaced)
            move.change(exchange, done=False)
            fields = {"defender": opposer.id, "defender_name": opposer.name, "free": False, "asks": "always"}
            update(move, exchange, index, stage="queued", result=None, **fields)
            if not Threat.of(move, move.fresh(exchange), index).possible_reactions():
                raise Refusal(
                    tr(
                        "{character} has used the free reaction, and another costs 1 Ardor. Let it pass.",
                        character=opposer.name,
                    ),
                    "not-enough-ardor",
                )
            with state.recording(move, exchange):
                move.tell(tr("{character} moves to oppose it.", character=opposer.name), opposer)
                flow.carry_on(move)
            return
    raise Refusal(
        tr("It is too late to oppose that, or it is your own maneuver. Try /condition negate on your turn."),
        "cannot-oppose",
    )


def wording_open(table: Table, exchange_id: int, index: int) -> tuple[Exchange, Character, bool]:
    """The victim of an injury that this person may word, and whether they do so as the victim."""
    exchange = table.prompt(Exchange, exchange_id)
    blow = exchange.blows[index]
    victim, attacker = table.character(blow.target or 0), table.get(Character, exchange.rolls[blow.roll].character)
    if blow.injury is None or not aspects.named(victim, blow.injury.name):
        raise Refusal(tr("That injury has healed or been renamed since. /sheet shows how things stand."), "injury-gone")
    as_victim = not (table.is_gm or (attacker and table.controls(attacker)))
    if as_victim:
        ardor.must_afford(table.must_control(victim), 1, tr_context("what Ardor pays for", "wording one's own injury"))
    if blow.worded_by == "victim" and not table.is_gm:
        raise Refusal(
            tr(
                "{victim} has paid to word that injury, and the wording stands. The GM can /aspect edit.",
                victim=victim.name,
            ),
            "victim-has-worded",
        )
    return exchange, victim, as_victim


def word_injury(move: Move, exchange_id: int, index: int, name: str, permanent: bool = False) -> None:
    """The attacker words an injury. The victim may pay 1 Ardor to word it instead, and its rank stays."""
    exchange, victim, as_victim = wording_open(move, exchange_id, index)
    inflicted = exchange.blows[index].injury
    old = aspects.still_there(victim, inflicted.name if inflicted else "")
    if permanent:
        aspects.must_allow_permanence(move, victim, old)
    new = old.but(name=limits.name(name, tr("injury")), permanent=permanent, unnamed=False)
    if not names.same(new.name, old.name):
        new = new.but(name=aspects.unused(victim, new.name))
    aspects.replace(move, victim, old, new)
    by: Literal["attacker", "victim"] = "victim" if as_victim else "attacker"
    update(move, exchange, index, injury=new, worded_by=by)
    with move.on_card(exchange_id):
        move.emit(InjuryWorded(character=victim.id, name=victim.name, injury=new, by=by), victim)
    if as_victim:
        with state.recording(move, exchange):
            ardor.pay(
                move, victim, tr_context("what Ardor pays for", "wording one's own injury"), ardor.Reason.WORDED_INJURY
            )
