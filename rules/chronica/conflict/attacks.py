"""Attacks in combat, parley and subterfuge."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle

from rules.by_post import positions
from rules.chronica.character import hands, supplies
from rules.chronica.character.ardor import Reason
from rules.chronica.character.sheet import Character, Move, Table
from rules.chronica.conflict import flow, state, turns
from rules.chronica.conflict.actions import actors
from rules.chronica.conflict.defence import Threat
from rules.chronica.conflict.events import ExchangeOpened
from rules.chronica.conflict.exchange import Blow, Exchange
from rules.chronica.conflict.state import THIEVES, Conflict
from rules.chronica.content.catalogue import Content
from rules.chronica.content.ladder import step_up
from rules.chronica.content.tools import Tool
from rules.chronica.rolling import odds, rolls
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest, build_pool
from rules.chronica.rolling.rolls import Preview
from rules.chronica.rolling.sources import Circumstance, Situation, base_die, best_tool, ranked_choices
from rules.core import limits, names
from rules.core.errors import Breach, Forbidden, Refusal
from rules.core.narration import describe
from rules.dice.sums import number
from rules.language.translate import book_name, tr, tr_name

RANGE = book_name("Range")
RANGE_BAND = 10


def range_penalty(yards: int) -> int | None:
    """None within 10 yards, then a d4, and a step more for each further 10."""
    bands = (yards - 1) // RANGE_BAND
    return step_up(4, bands - 1) if bands > 0 else None


def read_range(typed: str) -> int | None:
    if not (typed := typed.strip()):
        return None
    if not typed.isdecimal():
        raise Refusal(tr("A range is a whole number of yards. Type it in digits, such as 25."), "not-a-range")
    return number(typed, tr("range in yards"), least=1, most=limits.AMOUNT)


def open_exchange(move: Move, exchange: Exchange, pools: Sequence[BuiltPool], opened: ExchangeOpened) -> None:
    """Throw the acting dice and run the exchange as far as it goes. One roll's faces may be split among its blows."""
    state.begin(move, exchange)
    with move.on_card(exchange.id):
        move.emit(opened, pools[0].character)
    with state.recording(move, exchange):
        thrown = tuple(rolls.throw_and_settle(move, built, action=True) for built in pools)
        if len(thrown) == 1:
            move.change(exchange, rolls=thrown, unassigned=thrown[0].faces, revision=move.mint())
        else:
            # The strongest first, so that a defender's one free reaction is offered against it.
            blows = sorted(
                (b.but(faces=thrown[b.roll].faces) for b in exchange.blows), key=lambda b: b.faces, reverse=True
            )
            move.change(exchange, rolls=thrown, blows=tuple(blows))
        flow.carry_on(move)


def pair_off(count: int, blows: Sequence[Blow]) -> tuple[Blow, ...]:
    """The blows of `count` actors. One actor aims at every target; several take one target each, in turn."""
    return tuple(blows) if count == 1 else tuple(blow.but(roll=at) for at, blow in zip(range(count), cycle(blows)))


def _barred(content: Content, conflict: Conflict, attacker: Character, *, extra: bool) -> dict[str, Forbidden]:
    fighter, barred = conflict.fighter(attacker.id), {}
    used = [tool for tool in attacker.tools if extra and fighter and tool.name in fighter.weapons]

    def bar(tool: Tool, code: str, topic: str, message: str) -> None:
        barred[tool.name] = Forbidden(message, Breach(code, topic, attacker.id, content.tool_id(tool)))

    for tool in (tool for tool in attacker.tools if tool.is_arms and conflict.arena == "combat"):
        if tool in used:
            bar(
                tool,
                "weapon-used",
                "Turns",
                tr("The {tool} has already attacked this turn. Use the other hand.", tool=tool.label),
            )
        elif not hands.fit([*used, tool], attacker):
            bar(
                tool,
                "no-hand-free",
                "Turns",
                tr(
                    "{attacker} has no hand free for the {tool} this turn. Use another.",
                    attacker=attacker.name,
                    tool=tool.label,
                ),
            )
        elif not tool.in_hand and (hands.grip(tool, attacker) == "two hands" or (fighter and fighter.drew)):
            bar(
                tool,
                "not-drawn",
                "Hands",
                tr("Drawing the {tool} now takes an action. Use /tool ready first.", tool=tool.label),
            )
        elif tool.slow_to_load and not tool.loaded:
            bar(
                tool,
                "not-loaded",
                "Hands",
                tr("The {tool} is not loaded, and loading takes an action. Use /tool load first.", tool=tool.label),
            )
    return barred


def attack_skills(content: Content, conflict: Conflict, attacker: Character, *, extra: bool = False) -> list[str]:
    """The arena's attacks, the likeliest first."""

    def playing(*parts: str) -> list[str]:
        return attacker.playing(content, *parts) or list(parts)

    if conflict.arena == "subterfuge":
        return playing("Sneak" if conflict.side_of(attacker.id) == THIEVES else "Hunt")
    if conflict.arena == "parley":
        return sorted(playing("Command", "Entice", "Deceive"), key=lambda skill: -attacker.skill(skill))
    if attacker.animal:
        return playing("Brawl")
    situation = Situation(barred=_barred(content, conflict, attacker, extra=extra))

    def promise(skill: str) -> tuple[bool, bool, int]:
        tool = best_tool(attacker, attacker.tools, skill, situation)
        usable = bool(tool) or content.part_of(skill) == "Brawl" or attacker.kind == "simple"
        return usable, bool(tool and tool.in_hand), attacker.skill(skill) + (tool.die if tool else 0)

    return sorted(playing("Strike", "Aim", "Brawl"), key=promise, reverse=True)


@dataclass(frozen=True, slots=True)
class Attack:
    target: str
    who: str = ""
    yards: int | None = None
    extra: bool = False
    conflict: int | None = None

    def _conflict(self, table: Table) -> Conflict:
        conflict = state.under_way(table, self.conflict)
        if conflict.arena == "chase":
            raise Refusal(
                tr("In a chase an attack is a maneuver: it gives a condition and costs no Vigor. Use /maneuver."),
                "no-attacks-in-chase",
            )
        return conflict

    def _attackers(self, table: Table) -> list[Character]:
        conflict = self._conflict(table)
        attackers = actors(table, conflict, self.who, extra=self.extra)
        turns.check(table, conflict, attackers, extra=self.extra)
        return attackers

    def _targets(self, table: Table, attacker: Character) -> list[Character]:
        conflict, named = self._conflict(table), table.find_all(self.target)
        if not named or any(target.hidden for target in named):
            raise Refusal(
                tr("An attack needs a target who is not hidden. Name one, or use /npc reveal first."), "needs-target"
            )
        targets = state.still_in(table, conflict, named)
        for target in targets:
            side = turns.must_stand(table, conflict, target).side
            if target.id == attacker.id:
                raise Refusal(
                    tr("{attacker} cannot attack themselves. Choose an opponent.", attacker=attacker.name),
                    "self-target",
                )
            table.require(
                side != conflict.side_of(attacker.id),
                tr(
                    "{target} is on {attacker}'s own side. Choose an opponent.",
                    target=target.name,
                    attacker=attacker.name,
                ),
                Breach("own-side", "Conflicts", target.id),
            )
        return targets

    def actor(self, table: Table) -> Character:
        return self._attackers(table)[0]

    def title(self, table: Table) -> str:
        attackers = self._attackers(table)
        return describe(table, _declaration(attackers, self._targets(table, attackers[0])))[0]

    def skills(self, table: Table) -> Sequence[str]:
        return attack_skills(table.content, self._conflict(table), self.actor(table), extra=self.extra)

    def _yards(self, table: Table, attacker: Character, targets: Sequence[Character], skill: str) -> int:
        """The range given or else, for a shot, the one remembered to the farthest target."""
        if self.yards is not None:
            return limits.amount(self.yards, tr("range in yards"))
        known = (positions.range_between(table, attacker.id, target.id) or 0 for target in targets)
        return max(known) if table.content.part_of(skill) == "Aim" else 0

    def _situation(self, table: Table, attacker: Character, targets: Sequence[Character], skill: str) -> Situation:
        penalty = range_penalty(self._yards(table, attacker, targets, skill))
        return Situation(
            targets,
            hindrances=[Circumstance(name=RANGE, die=penalty)] if penalty else [],
            barred=_barred(table.content, self._conflict(table), attacker, extra=self.extra),
            surcharge=Reason.EXTRA_ACTION if self.extra else None,
            may_rush=True,
        )

    def situation(self, table: Table, request: RollRequest) -> Situation:
        attacker = self.actor(table)
        skill = self._skill(table, attacker, request, self.skills(table))
        return self._situation(table, attacker, self._targets(table, attacker), skill)

    def _skill(self, table: Table, attacker: Character, request: RollRequest, legal: Sequence[str]) -> str:
        if request.skill:
            return base_die(table, attacker, request.skill).skill
        fitting = [skill for skill in legal if table.content.part_of(skill) == "Aim" or self.yards is None] or legal
        for choice in names.matches(request.tool, ranked_choices(attacker.tools))[:1]:
            # Something that was not made to attack with is swung in combat, and arms threaten in a parley.
            parts = ("Strike", "Command") if choice.value.is_arms else ("Strike",)
            uses = (*choice.value.skills, *attacker.playing(table.content, *parts))
            return next((skill for skill in uses if skill in legal), fitting[0])
        return fitting[0]

    def _build(
        self, table: Table, attacker: Character, targets: Sequence[Character], request: RollRequest
    ) -> BuiltPool:
        conflict = self._conflict(table)
        legal = attack_skills(table.content, conflict, attacker, extra=self.extra)
        skill = self._skill(table, attacker, request, legal)
        if skill not in legal:
            rule = tr(
                "In {arena}, {attacker} attacks with {skills}. Try /maneuver.",
                arena=tr_name(conflict.arena),
                attacker=attacker.name,
                skills=names.listing(table.content.skill_names(legal), "or"),
            )
            table.forbid(Forbidden(rule, Breach("not-an-attack-skill", "Attacks", attacker.id, skill)))
        part = table.content.part_of(skill)
        if self.yards is not None and part != "Aim":
            aim, name = table.content.skill_names(("Aim", skill))
            rule = tr("Range applies to {aim_skill}, not to {skill}. Leave range out.", aim_skill=aim, skill=name)
            table.forbid(Forbidden(rule, Breach("range-without-aim", "Range", attacker.id, skill)))
        situation = self._situation(table, attacker, targets, skill)
        built = build_pool(table, attacker, request.but(skill=skill), situation)
        # A simple character's one die stands for whatever it carries.
        if conflict.arena == "combat" and part in ("Strike", "Aim") and attacker.kind != "simple" and not built.tools:
            table.forbid(_unarmed(table.content, attacker, skill, situation))
        return built

    def preview(self, table: Table, request: RollRequest) -> Preview:
        attacker = self.actor(table)
        targets = self._targets(table, attacker)
        built = self._build(table, attacker, targets, request)
        exchange = self._exchange(table, 0, targets, 1)
        threat = Threat(table, exchange, exchange.blows[0].but(faces=(1,)), attacker, built.skill)
        passive, reaction = threat.passive(RollRequest()), threat.ordered_reaction()
        defences = [threat.reaction(reaction), passive] if reaction else [passive]
        # Neither defence may beat the primary, which is the same as one pool of both not beating it.
        chance: Fraction = odds.chances(built.pool.dice, tuple(die for one in defences for die in one.pool.dice))[0]
        if not reaction:
            return Preview(built, passive.opposition, [chance])
        against = tr(
            "{character}'s {reaction_skill}, then {passive_skill}",
            character=targets[0].name,
            reaction_skill=defences[0].skill_name,
            passive_skill=passive.skill_name,
        )
        return Preview(built, against, [chance])

    def _exchange(self, table: Table, key: int, targets: Sequence[Character], attackers: int) -> Exchange:
        conflict = self._conflict(table)
        blows = [
            Blow(
                target=target.id,
                target_name=target.name,
                defender=target.id,
                defender_name=target.name,
                on_the_fallen=not state.is_standing(table, conflict, target.id),
            )
            for target in targets
        ]
        return Exchange(
            id=key,
            channel=table.actor.channel,
            since=table.actor.now,
            scene=conflict.scene,
            purpose="attack",
            arena=conflict.arena,
            blows=pair_off(attackers, blows),
            injuries=conflict.injuries,
            declared_in=table.campaign.moves + 1,
        )

    def make(self, move: Move, request: RollRequest) -> None:
        attackers = self._attackers(move)
        # Checked for each, since those who act together may be on different sides.
        targets, *_ = [self._targets(move, attacker) for attacker in attackers]
        aimed = [targets] if len(attackers) == 1 else [[target] for _, target in zip(attackers, cycle(targets))]
        pools = [self._build(move, one, at, request) for one, at in zip(attackers, aimed, strict=True)]
        rolls.warn(pools[0], request)
        exchange = self._exchange(move, move.mint(), targets, len(attackers))
        turns.take(move, attackers, extra=self.extra)
        for attacker, at in zip(attackers, aimed, strict=True):
            for target in at if self.yards else ():
                positions.remember_range(move, attacker.id, target.id, self.yards or 0)
        for built in pools:
            _take_up_arms(move, built)
        open_exchange(move, exchange, pools, _declaration(attackers, targets))


def _declaration(attackers: Sequence[Character], targets: Sequence[Character]) -> ExchangeOpened:
    return ExchangeOpened(
        character=attackers[0].id,
        purpose="attack",
        actors=tuple(attacker.name for attacker in attackers),
        targets=tuple(target.name for target in targets),
    )


def _unarmed(content: Content, attacker: Character, skill: str, situation: Situation) -> Forbidden:
    for tool in (tool for tool in attacker.tools if skill in tool.skills):
        if supplies.is_empty(attacker, tool):
            return supplies.out_of_ammunition(content, attacker, tool)
        if tool.name in situation.barred:
            return situation.barred[tool.name]
    name, brawl = content.skill_names((skill, "Brawl"))
    return Forbidden(
        tr(
            "{skill} needs a weapon, and {attacker} has none to hand. Attack with {brawl_skill}.",
            skill=name,
            attacker=attacker.name,
            brawl_skill=brawl,
        ),
        Breach("no-weapon", "Hands", attacker.id, skill),
    )


def _take_up_arms(move: Move, built: BuiltPool) -> None:
    """Drawing one one-handed weapon is part of attacking with it."""
    attacker = built.character
    if fighter := state.combatant(move, attacker):
        arms = [tool for tool in built.tools if tool.is_arms]
        state.update(move, attacker.id, weapons=(*fighter.weapons, *(tool.name for tool in arms)))
        for tool in (tool for tool in arms if not tool.in_hand):
            move.put(hands.draw(move.fresh(attacker), tool))
            state.update(move, attacker.id, drew=True)
