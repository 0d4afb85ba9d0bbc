"""Reactions, passive defence, and opposing a maneuver."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from rules.chronica.character import vigor
from rules.chronica.character.ardor import Reason
from rules.chronica.character.aspects import Held
from rules.chronica.character.sheet import Character, Move, Table
from rules.chronica.conflict import damage, state
from rules.chronica.conflict.events import Result
from rules.chronica.conflict.exchange import Blow, Exchange, finish, update
from rules.chronica.conflict.state import THIEVES, Fighter
from rules.chronica.content.tools import Tool
from rules.chronica.rolling import odds, pool, rolls
from rules.chronica.rolling.pool import Roll
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest, build_pool
from rules.chronica.rolling.sources import Situation, base_die, source_choices
from rules.core import names
from rules.core.errors import Breach, Forbidden, Refusal
from rules.core.names import Choice
from rules.language.formats import joined
from rules.language.translate import tr, tr_name


@dataclass(frozen=True, slots=True)
class Threat:
    """One blow from the defender's side. It reads Vigor and Ardor as they are now."""

    table: Table
    exchange: Exchange
    blow: Blow
    attacker: Character
    attack_skill: str

    @classmethod
    def of(cls, table: Table, exchange: Exchange, index: int) -> "Threat":
        blow = exchange.blows[index]
        return cls(table, exchange, blow, exchange.attacker(table, blow), exchange.rolls[blow.roll].skill)

    @property
    def defender(self) -> Character:
        return self.table.character(self.blow.defender or 0)

    @property
    def fighter(self) -> Fighter | None:
        conflict = state.current(self.table)
        return conflict.fighter(self.blow.defender) if conflict else None

    @property
    def is_attack(self) -> bool:
        return self.exchange.purpose == "attack"

    @property
    def attack_part(self) -> str:
        return self.table.content.part_of(self.attack_skill)

    def _best_at(self, part: str) -> str:
        return self.defender.best_at(self.table.content, part)

    def _opposing_skill(self) -> str:
        return self.defender.opposing(self.table.content, self.exchange.opposed_by)

    def reaction_skills(self) -> list[str]:
        if not self.is_attack:
            return [] if self.blow.free else [self._opposing_skill()]
        fighter = self.fighter
        if self.exchange.arena == "combat":
            dodge = ["Dash"] if self.attack_part == "Aim" else [] if fighter and fighter.cornered else ["Reflex"]
            skills = ["Parry", *dodge]
        elif self.exchange.arena == "parley":
            # A denial answers a true argument, and a lie is not one.
            skills = ["Empathy", *([] if self.attack_part == "Deceive" else ["Deceive"])]
        else:
            skills = ["Reflex"]
        return self.defender.playing(self.table.content, *skills)

    def passive_skill(self) -> str | None:
        if not self.is_attack:
            return self._opposing_skill() if self.blow.free else None
        if self.exchange.arena == "subterfuge":
            return self._best_at("Hide" if self.fighter and self.fighter.side == THIEVES else "Sense")
        return self._best_at("Fitness" if self.exchange.arena == "combat" else "Will")

    def situation(self, reaction_skill: str | None = None) -> Situation:
        """For a reaction with that skill, or with none for the passive defence."""
        fighter, barred = self.fighter, {}
        if fighter and reaction_skill:
            for tool in self.defender.tools:
                if tool.name in fighter.parried:
                    barred[tool.name] = self._bar(
                        tool,
                        "tool-already-reacted",
                        "Reactions",
                        tr(
                            "The {tool} has served a reaction since {defender}'s last turn. Use another.",
                            tool=tool.label,
                            defender=self.defender.name,
                        ),
                    )
                elif (
                    self.table.content.part_of(reaction_skill) == "Parry"
                    and self.is_attack
                    and (unfit := self._unfit_to_parry(tool))
                ):
                    barred[tool.name] = unfit
        surcharge = Reason.EXTRA_REACTION if fighter and reaction_skill and fighter.reactions else None
        return Situation([self.attacker], barred=barred, surcharge=surcharge, may_rush=bool(fighter), limited=False)

    def _bar(self, tool: Tool, code: str, topic: str, message: str) -> Forbidden:
        return Forbidden(message, Breach(code, topic, self.blow.defender, self.table.content.tool_id(tool)))

    def _unfit_to_parry(self, tool: Tool) -> Forbidden | None:
        if tool.is_arms and not tool.in_hand:
            parry = self.table.content.skill_name("Parry")
            return self._bar(
                tool,
                "not-in-hand",
                "Hands",
                # Translators: {skill} is the name of the Parry skill.
                tr("The {tool} is not in hand. {skill} with what is, or dodge.", tool=tool.label, skill=parry),
            )
        shield = "Parry" in map(self.table.content.part_of, tool.skills) and tool.kind != "weapon"
        if self.attack_part == "Aim" and (tool.is_arms or not tool.skills) and not shield:
            dash = self.table.content.skill_name("Dash")
            return self._bar(
                tool,
                "not-a-shield",
                "Attacks",
                tr("Only a shield parries a ranged attack. Use one, or evade with {skill}.", skill=dash),
            )
        return None

    def reaction(self, request: RollRequest) -> BuiltPool:
        table, defender = self.table, self.defender
        skill = base_die(table, defender, request.skill).skill
        if self.is_attack and skill not in (legal := self.reaction_skills()):
            name, *others = table.content.skill_names((skill, *legal))
            rule = tr(
                "{skill} is no reaction to this attack. Use {skills}.",
                skill=name,
                skills=joined(others, "or") or tr_name(names.NONE),
            )
            table.forbid(Forbidden(rule, Breach("not-a-reaction", "Reactions", defender.id, skill)))
        built = build_pool(table, defender, request, self.situation(skill))
        # A simple character's one die stands for whatever it carries.
        parries = table.content.part_of(skill) == "Parry"
        if (
            self.is_attack
            and parries
            and self.attack_part != "Brawl"
            and defender.kind != "simple"
            and not built.wielded
        ):
            attack = table.content.skill_name(self.attack_skill)
            if self.attack_part == "Aim":
                rule = tr("Parrying {skill} takes a shield in hand. Dodge or evade instead.", skill=attack)
            else:
                rule = tr("Parrying {skill} takes a weapon or a shield in hand. Dodge or evade instead.", skill=attack)
            table.forbid(Forbidden(rule, Breach("nothing-to-parry-with", "Reactions", defender.id, self.attack_skill)))
        return built

    def passive(self, request: RollRequest) -> BuiltPool:
        """An attack fixes the skill. Against a maneuver the defender may offer another that fits."""
        fixed = self.is_attack or self.exchange.purpose == "curse" or not request.skill
        return build_pool(
            self.table, self.defender, request.but(skill=self.passive_skill()) if fixed else request, self.situation()
        )

    def planned_passive(self, request: RollRequest) -> BuiltPool:
        """The passive defence with what was chosen to add, or without it if that is gone or now unaffordable."""
        try:
            return self.passive(request)
        except Refusal:
            return self.passive(RollRequest())

    def chance(self, built: BuiltPool) -> Fraction:
        return odds.to_beat(built.pool.dice, self.blow.primary)

    def chance_in_all(self, reaction: BuiltPool) -> Fraction:
        """Of stopping the blow with this reaction or, in an attack, with the passive defence that follows it."""
        first = self.chance(reaction)
        if not (self.is_attack and self.blow.free):
            return first
        passive = self.planned_passive(self.blow.passive_plan)
        if reaction.cost + passive.cost > self.defender.ardor:
            passive = self.passive(RollRequest())
        return first + (1 - first) * self.chance(passive)

    def possible_reactions(self) -> list[BuiltPool]:
        """Each legal reaction that can be paid for, with its best tool."""
        found = []
        for skill in self.reaction_skills():
            with suppress(Refusal):
                found.append(self.reaction(RollRequest(skill=skill)))
        return found

    def useful_reactions(self) -> list[BuiltPool]:
        """Those that could stop the blow, the likeliest first."""
        return sorted(filter(self.chance, self.possible_reactions()), key=self.chance, reverse=True)

    def additions(self) -> list[Choice[Held | Tool]]:
        """What the defender could add to the passive defence, of the things that would usually be thought of."""
        defender, skill = self.defender, self.passive_skill() or self._opposing_skill()
        wielded = self.passive(RollRequest()).wielded if self.blow.free else None
        rich = not defender.is_players or defender.ardor > 0

        def helps(source: Held | Tool) -> bool:
            if isinstance(source, Tool):
                return (
                    rich
                    and source != wielded
                    and skill in source.skills
                    and not source.stowed
                    and source.die > min(self.blow.faces)
                )
            near = source.holder.id in (defender.id, self.attacker.id) or not isinstance(source.holder, Character)
            hurt = source.holder.id == defender.id and source.aspect.kind == "injury"
            free = source.aspect.free_for == defender.id
            return (free or (rich and near and not hurt)) and source.aspect.die > min(self.blow.faces)

        offered = [
            choice for choice in source_choices(self.table, defender, skill, self.situation()) if helps(choice.value)
        ]
        return sorted(offered, key=lambda choice: not isinstance(choice.value, Tool))

    def rush_helps(self) -> bool:
        if not (self.fighter and self.blow.free):
            return False
        rushed = self.passive(RollRequest(rush=True)).pool.dice
        return rushed != self.passive(RollRequest()).pool.dice and max(rushed) > min(self.blow.faces)

    def has_choice(self) -> bool:
        if not self.blow.free:
            return bool(self.possible_reactions())
        return bool(self.useful_reactions() or self.additions() or self.rush_helps())

    def ordered_reaction(self) -> RollRequest | None:
        """What standing orders would do: a free reaction that could help, or none."""
        wanted = self.defender.orders.reaction if self.is_attack else "best"
        # Someone set to oppose a maneuver rolls even when they cannot stop it, since they may still lessen it.
        options = self.useful_reactions() if self.is_attack else self.possible_reactions()
        ordered = (each for each in options if wanted in ("best", self.table.content.part_of(each.skill)))
        return next((RollRequest(skill=each.skill) for each in ordered if not each.cost), None)


def _stops(move: Move, threat: Threat, roll: Roll) -> bool:
    """Defenders lose ties. A double or a triple against an attack wins Vigor back, and a failed Rush costs 1."""
    beaten = pool.successes(roll.faces, threat.blow.primary + 1)
    if beaten > 1 and threat.is_attack:
        vigor.shift(move, threat.defender, beaten - 1, vigor.Reason.REGAINED)
    if not beaten and roll.rush:
        vigor.shift(move, threat.defender, -1, vigor.Reason.FAILED_RUSH)
    return beaten > 0


def defend(move: Move, exchange: Exchange, index: int, reaction: RollRequest | None, passive: RollRequest) -> None:
    threat = Threat.of(move, move.fresh(exchange), index)
    faces = threat.blow.faces
    if reaction:
        built, fighter = threat.reaction(reaction), threat.fighter
        roll = rolls.throw_and_settle(move, built, action=False)
        if fighter:
            parried = (*fighter.parried, *(tool.name for tool in built.tools))
            state.update(move, fighter.character, reactions=fighter.reactions + 1, parried=parried)
        update(move, exchange, index, reaction=roll)
        if _stops(move, threat, roll):
            damage.land(move, exchange, index, 0)
            return
        if not threat.blow.free:
            # A maneuver that had already been rolled against a number gains nothing by being opposed.
            damage.land(move, exchange, index, pool.successes(faces, max(roll.primary, threat.blow.needed or 0)))
            return
        if roll.rush and not vigor.of(move, threat.defender):
            finish(move, exchange, index, Result(kind="out-by-rush"))
            return
    if not threat.blow.free:
        unopposed(move, exchange, index)
        return
    roll = rolls.throw_and_settle(move, threat.planned_passive(passive), action=False)
    update(move, exchange, index, passive=roll)
    _stops(move, threat, roll)
    damage.land(move, exchange, index, pool.successes(faces, roll.primary))


def unopposed(move: Move, exchange: Exchange, index: int) -> None:
    """One target number serves the whole roll, however many it is split among."""
    known = (blow.needed for blow in move.fresh(exchange).blows if blow.needed)
    blow = update(move, exchange, index, needed=next(known, None) or exchange.target.throw(move))
    damage.land(move, exchange, index, pool.successes(blow.faces, blow.needed or 0))
