"""Where a pool's dice and penalties can come from, and finding the one that was named."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from rules.chronica.character import aspects, supplies
from rules.chronica.character.ardor import Reason
from rules.chronica.character.aspects import Held
from rules.chronica.character.sheet import Aspect, Character, Holder, Table
from rules.chronica.content.catalogue import spellings
from rules.chronica.content.labels import originals
from rules.chronica.content.ladder import Ranked, read_die, read_ranked
from rules.chronica.content.tools import Tool
from rules.core import names
from rules.core.errors import Breach, Forbidden
from rules.core.names import Choice
from rules.language.translate import book_name, tr, tr_name

R = TypeVar("R", bound=Ranked)

HINDRANCE = book_name("Hindrance")


@dataclass(frozen=True, slots=True)
class Situation:
    """What the occasion adds to a request."""

    against: Sequence[Character] = ()
    hindrances: Sequence[Ranked] = ()
    unavoidable: Sequence[Ranked] = ()
    barred: Mapping[str, Forbidden] = field(default_factory=dict)
    """By name, the tools that cannot serve now, each with the rule that says so."""
    offered: Sequence[Tool] = ()
    surcharge: Reason | None = None
    """Why the roll itself costs 1 Ardor."""
    may_rush: bool = False
    public: bool = True
    """On a public card, hidden aspects cannot be used."""
    limited: bool = True
    """False for those who roll only because another acted, and so keep one die even at 0 Vigor."""


class Circumstance(Ranked):
    """A hindrance that the rules name, such as range."""

    @property
    def label(self) -> str:
        return tr_name(self.name)


class BaseDie(NamedTuple):
    """The first die of a pool: a skill's, or that of an aspect which stands in for one."""

    skill: str
    """The skill's id, or the aspect's name."""
    name: str
    die: int
    aspect: Aspect | None = None

    @property
    def label(self) -> str:
        return self.aspect.label if self.aspect else tr_name(self.name)

    def __str__(self) -> str:
        return f"{self.label} d{self.die}"


def _aliases(thing: Ranked) -> tuple[str, ...]:
    return (thing.name,) if (label := thing.label) == thing.name else (label, thing.name)


def skill_choices(table: Table, character: Character, called_for: Sequence[str] = ()) -> list[Choice[BaseDie]]:
    """Skills, and the aspects that can stand in where no skill fits. A rule may call for a skill that is barred."""
    content = table.content
    learnt = [
        BaseDie(skill, content.english_name(skill), die)
        for skill, die in character.ranks(content).items()
        if skill in called_for or character.is_offered(content, skill)
    ]
    stand_ins = [
        BaseDie(a.name, a.name, a.die, a) for a in character.aspects if a.kind == "aspect" and table.visible(a)
    ]
    return [
        Choice(
            f"{base.name} d{base.die}",
            base,
            (*originals(base.name), *_aliases(base.aspect)) if base.aspect else spellings(base.skill, base.name),
            translated=base.__str__,
        )
        for base in (*learnt, *stand_ins)
    ]


def base_die(table: Table, character: Character, typed: str) -> BaseDie:
    content = table.content
    found = [typed] if typed in content.skills else [c.value for c in names.matches(typed, content.skill_choices)]
    if len(found) == 1:
        skill, name = found[0], content.skill_name(found[0])
        # A skill comes before an aspect that starts the same way.
        is_whole = typed == skill or names.same(typed, name) or names.same(typed, content.english_name(skill))
        if is_whole or not aspects.named(character, typed):
            table.require(
                character.has(content, skill),
                tr("An animal has no {skill} skill. Use one that it has.", skill=name),
                Breach("animal-lacks-skill", "Animals", character.id, skill),
            )
            return BaseDie(skill, content.english_name(skill), character.skill(skill))
    return names.pick(typed, skill_choices(table, character), tr("skill"))


def _lent_for(skill: str) -> str:
    """The animal's skill that helps with one of its master's."""
    return "Dash" if skill == "Ride" else skill


def helped_skills(animal: Character) -> Sequence[str]:
    """The master's skills that an animal joins unasked. By default it lends the best of Dash, Hunt and Sense."""
    ranks = {skill: animal.skill(_lent_for(skill)) for skill in ("Ride", "Hunt", "Sense")}
    return animal.lends or [skill for skill, die in ranks.items() if die == max(ranks.values())]


def tools_for(table: Table, character: Character, skill: str, situation: Situation | None = None) -> list[Tool]:
    """What could join a pool: tools, and animals lending the skill. Supplies and purses only ever roll alone."""
    tools = [tool for tool in character.tools if tool.kind not in ("supply", "purse")]
    lent = _lent_for(table.content.part_of(skill))
    for animal in (table.get(Character, key) for key in character.animals):
        if animal and not animal.hidden and animal.has(table.content, lent):
            helps = (skill,) if skill in helped_skills(animal) else ()
            tools.append(Tool(name=animal.name, die=animal.skill(lent), kind="animal", skills=helps))
    return [*(situation.offered if situation else ()), *tools]


def ranked_choices(things: Iterable[R]) -> list[Choice[R]]:
    """Tools or hindrances. The last alias of each is its bare English name."""
    return [Choice(thing.english, thing, _aliases(thing), translated=thing.__str__) for thing in things]


def source_choices(
    table: Table, character: Character, skill: str, situation: Situation | None = None
) -> list[Choice[Held | Tool]]:
    """Everything that can be invoked or endured: one's own first, then the scene's, then other people's."""
    situation = situation or Situation(public=False)
    viewer, scene = table.in_public() if situation.public else table, table.scene
    others = {other.id: other for other in (*situation.against, *viewer.cast()) if other.id != character.id}
    around: list[Holder] = [*([scene] if scene else []), *others.values()]
    return [
        *aspects.held(viewer, [character], own=character),
        *ranked_choices(tools_for(table, character, skill, situation)),
        *aspects.held(viewer, around),
    ]


def ranked(source: Held | Tool) -> Ranked:
    return source.aspect if isinstance(source, Held) else source


def pick_source(
    typed: str, options: Sequence[Choice[Held | Tool]], situation: Situation, own: Character
) -> Held | Tool:
    """A name that several hold means one's own, or else the opponent's."""
    found = names.matches(typed, options)
    if len(found) > 1 and len({names.identity(ranked(choice.value).name) for choice in found}) == 1:
        for holders in ({own.id}, {other.id for other in situation.against}):
            if near := [c for c in found if (c.value.holder.id if isinstance(c.value, Held) else own.id) in holders]:
                return names.pick(typed, near, tr("aspect or tool"))
    return names.pick(typed, options, tr("aspect or tool"))


def best_tool(character: Character, tools: Sequence[Tool], skill: str, situation: Situation) -> Tool | None:
    usable = [
        tool
        for tool in tools
        if skill in tool.skills
        and not (tool.stowed or tool.name in situation.barred or supplies.is_empty(character, tool))
    ]
    return max(usable, key=lambda tool: (tool.die, tool.in_hand), default=None)


def standing_hindrances(table: Table, character: Character, skill: str, situation: Situation) -> list[Ranked]:
    """What hinders without being named for this roll, because someone has tagged it or the occasion brings it."""
    scene = table.scene
    around = (*character.aspects, *(scene.aspects if scene else ()))
    return [
        *(aspect for aspect in around if skill in aspect.hinders and not aspect.hidden),
        *(tool for tool in character.tools if skill in tool.hinders and not tool.stowed),
        *situation.hindrances,
    ]


def read_hindrance(typed: str, options: Sequence[Choice[Held | Tool]], situation: Situation, own: Character) -> Ranked:
    """Something on a sheet, or a hindrance of the moment given with its rank: `d6`, `Smoke d8`."""
    if names.exactly(typed, options) is None:
        if typed.lower().removeprefix("d").isdecimal():
            return Circumstance(name=HINDRANCE, die=read_die(typed, tr("A hindrance")))
        name, die = read_ranked(typed, tr("hindrance"))
        if die and not names.matches(typed, options):
            return Ranked(name=name, die=die)
    return ranked(pick_source(typed, options, situation, own))
