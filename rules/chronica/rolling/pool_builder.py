"""From what a player asks for to a pool and its price. Nothing is paid or thrown here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.chronica.character import ardor, supplies, vigor
from rules.chronica.character.ardor import Reason
from rules.chronica.character.aspects import Held
from rules.chronica.character.sheet import Aspect, Character, Table
from rules.chronica.content.ladder import Ranked
from rules.chronica.content.tools import Tool
from rules.chronica.rolling import pool
from rules.chronica.rolling.pool import Adjustment, Effect, Entry, Pool, source_label
from rules.chronica.rolling.sources import (
    Situation,
    base_die,
    best_tool,
    pick_source,
    ranked,
    ranked_choices,
    read_hindrance,
    source_choices,
    standing_hindrances,
    tools_for,
)
from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.model import Model
from rules.core.names import Choice
from rules.dice.labels import read_label
from rules.language.formats import joined
from rules.language.translate import Message, tr, tr_context

_COURTLY = ("Entice", "Deceive")
_PURCHASES = {
    Reason.INVOKED: Message("invoking", context="what Ardor pays for"),
    Reason.IGNORED_PENALTY: Message("ignoring a penalty", context="what Ardor pays for"),
    Reason.EXTRA_ACTION: Message("an extra action", context="what Ardor pays for"),
    Reason.EXTRA_REACTION: Message("an extra reaction", context="what Ardor pays for"),
}


class RollRequest(Model):
    """A roll as it was asked for, in typed names or ids. With no tool named, the best to hand is wielded."""

    skill: str = ""
    tool: str = ""
    invoke: str = ""
    endure: str = ""
    ignore: str = ""
    """Hindrances bought off, at 1 Ardor each."""
    rush: bool = False
    warned: bool = False
    """The roller has seen that the Vigor limit drops a die being paid for."""
    label: str = ""
    """What the roll is for, in the roller's words."""


class Payment(NamedTuple):
    """One point of Ardor that a roll costs."""

    reason: Reason
    to: Character | None = None
    """Who receives it, if it is anyone but the GM."""


@dataclass(frozen=True, slots=True)
class BuiltPool:
    """A pool that is ready to throw, with what it will cost and use up."""

    character: Character
    skill: str
    skill_name: str
    """As it is shown."""
    pool: Pool
    wielded: Tool | None
    tools: tuple[Tool, ...]
    """Every tool that serves, the wielded one included."""
    payments: tuple[Payment, ...]
    free: tuple[Held, ...]
    rush: bool
    secret: bool
    aimed: bool
    """Whether anyone stands to be harmed."""
    aspects: tuple[str, ...] = ()
    """Those invoked, endured or rolled in place of a skill."""
    label: str = ""

    @property
    def cost(self) -> int:
        return len(self.payments)

    def listed(self, entries: Iterable[Entry]) -> str:
        return ", ".join(str(Entry(source_label(entry.name, self.aspects), entry.die)) for entry in entries)

    @property
    def opposition(self) -> str:
        """The pool as something that another is rolled against."""
        return tr("{character}'s {skill}", character=self.character.name, skill=self.skill_name)


def _payee(character: Character, source: Held | Tool | None, situation: Situation) -> Character | None:
    """The player's character who is paid for a point spent on this roll, as it is used against them."""
    holder = source.holder if isinstance(source, Held) else None
    victim = holder if isinstance(holder, Character) and holder.id != character.id and holder.is_players else None
    if character.is_players:
        return victim if victim and any(victim.id == other.id for other in situation.against) else None
    return victim or next((other for other in situation.against if other.is_players), None)


def _by_name_and_rank(hindrances: Iterable[Ranked]) -> dict[tuple[str, int], Ranked]:
    """A hindrance that is typed with its rank is the same as one on a sheet with that name and rank."""
    return {(hindrance.name, hindrance.die): hindrance for hindrance in hindrances}


def _hindrances(
    table: Table,
    character: Character,
    skill: str,
    request: RollRequest,
    situation: Situation,
    options: Sequence[Choice[Held | Tool]],
) -> tuple[list[Ranked], list[Ranked]]:
    """What the roll endures, and what is bought off."""
    hindrances = standing_hindrances(table, character, skill, situation)
    hindrances += [
        read_hindrance(part, options, situation, character) for part in names.split_known(request.endure, options)
    ]
    if table.content.part_of(skill) in _COURTLY:
        table.require(
            not any(isinstance(hindrance, Tool) and hindrance.courtly for hindrance in hindrances),
            tr(
                "A sword is a mark of rank, and does not hinder {skills}.",
                skills=joined(table.content.skill_names(_COURTLY), "or"),
            ),
            Breach("courtly-sword", "Penalties", character.id, skill),
        )
    avoidable = ranked_choices(_by_name_and_rank(hindrances).values())
    named: list[Ranked] = []
    for part in names.split_known(request.ignore, [*avoidable, *options]):
        known = names.matches(part, avoidable)
        named.append(known[0].value if len(known) == 1 else read_hindrance(part, options, situation, character))
    ignored = {} if request.rush else _by_name_and_rank(named)
    for hindrance in situation.unavoidable:
        if (hindrance.name, hindrance.die) in ignored:
            raise Refusal(
                tr("{hindrance} cannot be bought off on this roll. Endure it, and earn 1 Ardor.", hindrance=hindrance),
                "unavoidable-penalty",
            )
    endured = [hindrance for hindrance in hindrances if (hindrance.name, hindrance.die) not in ignored]
    imposed = (one for one in character.imposed if one.skill in (None, skill))
    return [*endured, *situation.unavoidable, *imposed], list(ignored.values())


def _purchases(payments: Iterable[Payment]) -> str:
    said, *others = dict.fromkeys(_PURCHASES[paid.reason]() for paid in payments)
    for other in others:
        said = tr_context("what Ardor pays for", "{purchase} with {another}", purchase=said, another=other)
    return said


def build_pool(table: Table, character: Character, request: RollRequest, situation: Situation) -> BuiltPool:
    """Build, apply the Vigor limit, then apply the penalty, in the book's order."""
    base = base_die(table, character, request.skill)
    content, skill = table.content, base.skill
    named = request.invoke or request.endure or request.ignore
    options = source_choices(table, character, skill, situation) if named else []
    invoked = [pick_source(part, options, situation, character) for part in names.split_known(request.invoke, options)]

    tools = tools_for(table, character, skill, situation)
    wielded: Tool | None
    if not request.tool:
        wielded = best_tool(character, tools, skill, situation)
    elif names.means(request.tool, names.NONE):
        wielded = None
    else:
        wielded = names.pick(request.tool, ranked_choices(tools), tr("tool of {character}", character=character.name))
        if wielded.skills and skill in content.skills and skill not in wielded.skills:
            invoked, wielded = [wielded, *invoked], None

    entries = [Entry(base.name, base.die), *([Entry(wielded.name, wielded.die)] if wielded else [])]
    payments = [Payment(situation.surcharge, _payee(character, None, situation))] if situation.surcharge else []
    free: list[Held] = []
    used: list[Held | Tool] = [wielded] if wielded else []
    for source in invoked:
        thing = ranked(source)
        if source in used or thing is base.aspect:
            continue
        used.append(source)
        if isinstance(source, Held) and source.aspect.free_for == character.id:
            free.append(source)
            # Translators: it is invoked at no cost.
            entries.append(Entry(tr("{aspect} (free)", aspect=thing.label), thing.die))
        else:
            payments.append(Payment(Reason.INVOKED, _payee(character, source, situation)))
            entries.append(Entry(thing.name, thing.die, paid=True))
    serving = tuple(source for source in used if isinstance(source, Tool))
    for tool in serving:
        if tool.name in situation.barred:
            table.forbid(situation.barred[tool.name])
        if content.part_of(skill) == "Aim" and supplies.is_empty(character, tool):
            table.forbid(supplies.out_of_ammunition(content, character, tool))

    hindrances, ignored = _hindrances(table, character, skill, request, situation, options)
    payments += [Payment(Reason.IGNORED_PENALTY) for _ in ignored]

    limits.amount(len(entries), tr("number of dice"), most=limits.DICE)
    if payments:
        ardor.must_afford(character, len(payments), _purchases(payments))
    built = _trimmed(table, character, request, situation, entries, hindrances, ignored)
    secret = character.hidden or any(isinstance(t, Aspect) and t.hidden for t in (base.aspect, *hindrances, *ignored))
    secret = secret or any(isinstance(s, Held) and (s.aspect.hidden or s.holder.hidden) for s in used)
    if secret and situation.public:
        raise Refusal(tr("That would show something hidden on a public card. Reveal it first."), "hidden-in-public")
    in_play = [ranked(source).name for source in used if isinstance(source, Held)]
    in_play += [base.name if base.aspect else "", built.endured_aspect]
    return BuiltPool(
        character,
        skill,
        base.label,
        built,
        wielded,
        serving,
        tuple(payments),
        tuple(free),
        request.rush,
        secret,
        bool(situation.against),
        tuple(filter(None, in_play)),
        read_label(request.label),
    )


def _trimmed(
    table: Table,
    character: Character,
    request: RollRequest,
    situation: Situation,
    entries: Sequence[Entry],
    hindrances: Sequence[Ranked],
    ignored: Sequence[Ranked],
) -> Pool:
    """The pool after the Vigor limit and the penalty, neither of which touches a Vigor Rush."""
    current = vigor.of(table, character)
    if situation.limited:
        table.require(
            current,
            tr(
                "{character} has 0 Vigor, and so no dice. A new scene or /vigor regain restores it.",
                character=character.name,
            ),
            Breach("no-vigor", "Vigor", character.id),
        )
    gathered = pool.gather(entries)
    if request.rush:
        table.require(
            situation.may_rush,
            tr("A Vigor Rush is for an action or a defence in a conflict. Roll without it."),
            Breach("rush-outside-conflict", "Vigor Rush", character.id),
        )
        return Pool(gathered.entries, (Adjustment(effect=Effect.RUSHED),))
    noted = Pool(gathered.entries, tuple(pool.by_penalty(Effect.IGNORED, hindrance) for hindrance in ignored))
    return pool.endure(pool.limit(noted, max(1, current)), hindrances)
