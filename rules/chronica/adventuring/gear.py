"""Tools: gaining, changing, giving and readying them."""

from rules.campaigns import approvals
from rules.chronica.character import aspects, hands
from rules.chronica.character.sheet import Character, Move
from rules.chronica.conflict import actions, state
from rules.chronica.content.catalogue import Content
from rules.chronica.content.labels import from_books, stored_name, unused_name
from rules.chronica.content.ladder import merge, read_die, read_ranked
from rules.chronica.content.tools import MADE_FOR, TOOL_KINDS, Tool
from rules.chronica.rolling.sources import ranked_choices
from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.model import swap
from rules.language.translate import Message, tr

_STATES = {
    "in_hand": Message("in hand", context="of a tool"),
    "loaded": Message("loaded", context="of a tool"),
    "stowed": Message("stowed", context="of a tool"),
    "hired": Message("hired", context="of a tool"),
}


def read_tool(
    content: Content, typed: str, die: str = "", skills: str = "", kind: str = "", ammunition: str = ""
) -> Tool:
    """A tool from the catalogue, or a new one, which needs its rank."""
    name, rank = read_ranked(typed, tr("tool"))
    rank = read_die(die, tr("A tool")) if die else rank
    # Only this language's names count, or an English lance would be taken for a French spear.
    tool = names.exactly(name, content.tool_choices, any_language=False)
    if tool is None and rank is None:
        if not names.matches(name, names.suggest(name, content.tool_choices)):
            raise Refusal(
                tr("“{name}” is not in the table of tools, so it needs a rank. Add die:d6, or another.", name=name),
                "rank-needed",
            )
        tool = names.pick(name, content.tool_choices, tr("tool"))
    tool = (tool or Tool(name=name, die=4)).but(**{"die": rank} if rank else {})
    if kind:
        kind = names.pick(kind, from_books(TOOL_KINDS), tr("kind of tool"))
        tool = tool.but(kind=kind, skills=MADE_FOR.get(kind, tool.skills))
    if skills:
        tool = tool.but(skills=content.read_skills(skills))
    if tool.kind == "gear" and "Strike" in tool.skills:
        tool = tool.but(kind="weapon")
    if ammunition or (tool.kind == "supply" and not tool.ammunition):
        shot = limits.name(ammunition or tool.name, tr("ammunition"))
        tool = tool.but(ammunition=stored_name(shot, content.ammunition))
    return tool


def carried(character: Character, typed: str) -> Tool:
    return names.pick(typed, ranked_choices(character.tools), tr("tool of {character}", character=character.name))


def all_carried(character: Character, typed: str) -> list[Tool]:
    listed = names.pick_all(typed, ranked_choices(character.tools), tr("tool of {character}", character=character.name))
    return list(dict.fromkeys(listed)) or [carried(character, typed)]


def replace(move: Move, character: Character, old: Tool | None, new: Tool | None) -> None:
    character = move.fresh(character)
    if new and any(names.same(tool.name, new.name) for tool in character.tools if tool != old):
        raise Refusal(
            tr(
                "{character} already has a tool called {tool}. Give this one another name.",
                character=character.name,
                tool=new.label,
            ),
            "tool-name-taken",
        )
    if old is None and len(character.tools) >= limits.ON_SHEET:
        raise Refusal(
            tr("The limit is {limit} tools on a sheet. Drop one first.", limit=limits.ON_SHEET), "too-many-tools"
        )
    move.change(character, tools=swap(character.tools, old, new))


def receive(move: Move, character: Character, tool: Tool) -> str:
    """Add a tool, merging a purse or a supply with its like. Gives what the character now has."""
    character = move.fresh(character)
    for old in character.tools:
        if (
            tool.kind in ("purse", "supply")
            and old.kind == tool.kind
            and names.same(old.ammunition or "", tool.ammunition or "")
        ):
            merged = old.but(die=merge(old.die, tool.die))
            replace(move, character, old, merged)
            # Translators: two purses or supplies merge. It stands where a tool's name would, as in "Wat gains ...".
            return tr("{gained}, which with {carried} makes d{die}", gained=tool, carried=old, die=merged.die)
    tool = tool.but(name=unused_name(tool.name, (old.name for old in character.tools)), in_hand=False, stowed=False)
    replace(move, character, None, tool)
    return str(tool)


def add(
    move: Move, name: str, character: str = "", die: str = "", skills: str = "", kind: str = "", ammunition: str = ""
) -> None:
    tools = [
        read_tool(move.content, each, die, skills, kind, ammunition) for each in names.split_phrases(name) or [name]
    ]
    limits.amount(len(tools), tr("number of tools"), most=limits.ON_SHEET)
    for owner in move.find_all(character) or [move.subject(None)]:
        with approvals.unless_unusual(move):
            for tool in tools:
                move.tell(
                    tr(
                        "{character} gains {tool}",
                        character=owner.name,
                        tool=receive(move, move.must_control(owner), tool),
                    ),
                    owner,
                )


def describe(content: Content, tool: Tool) -> str:
    marks = [
        *([", ".join(content.skill_names(tool.skills))] if tool.skills else []),
        *aspects.hindering(content, tool.hinders),
        *(mark() for field, mark in _STATES.items() if getattr(tool, field)),
    ]
    return f"{tool} ({'; '.join(marks)})" if marks else str(tool)


def edit(
    move: Move, typed: str, character: str = "", name: str = "", die: str = "", skills: str = "", hinders: str = ""
) -> None:
    owner = move.acting(character)
    old = carried(owner, typed)
    new = old.but(
        name=move.content.tool_name(limits.name(name, tr("tool"))) if name else old.name,
        die=read_die(die, tr("A tool")) if die else old.die,
        skills=move.content.read_skills(skills) if skills else old.skills,
        hinders=move.content.read_skills(hinders) if hinders else old.hinders,
    )
    if new == old:
        raise Refusal(
            tr("That changes nothing about the {tool}. Give a name, die, skills or hinders.", tool=old.label),
            "no-change",
        )
    move.require(
        move.is_gm or new.die == old.die,
        tr("Only the GM can change the {tool} to a d{die}. Ask them.", tool=old, die=new.die),
        Breach("gm-ranks-tools", "Tools", owner.id, move.content.tool_id(old)),
    )
    replace(move, owner, old, new)
    move.tell(
        tr(
            "{character}'s {tool} is now {description}",
            character=owner.name,
            tool=old.label,
            description=describe(move.content, new),
        ),
        owner,
    )


def give(move: Move, typed: str, to: str, character: str = "") -> None:
    giver, receiver = move.acting(character), move.find(to)
    tools = all_carried(giver, typed)
    if giver.id == receiver.id:
        raise Refusal(
            tr("{giver} already has the {tool}. Name someone else in to:.", giver=giver.name, tool=tools[0].label),
            "giving-to-oneself",
        )
    for tool in tools:
        replace(move, giver, tool, None)
        move.tell(
            tr(
                "{giver} gives {receiver} {tool}",
                giver=giver.name,
                receiver=receiver.name,
                tool=receive(move, receiver, tool),
            ),
            giver,
            receiver,
        )


def drop(move: Move, typed: str, character: str = "") -> None:
    owner = move.acting(character)
    for tool in all_carried(owner, typed):
        replace(move, owner, tool, None)
        move.tell(tr("{character} gives up {tool}", character=owner.name, tool=tool), owner)


def stow(move: Move, typed: str, character: str = "") -> None:
    """Arms are sheathed, and can still be drawn. Anything else is taken off or put out of reach."""
    owner = move.acting(character)
    for tool in all_carried(owner, typed):
        replace(move, owner, tool, tool.but(in_hand=False, stowed=not tool.in_hand))
        move.tell(
            tr("{character} sheathes the {tool}", character=owner.name, tool=tool.label)
            if tool.in_hand
            else tr("{character} stows the {tool}", character=owner.name, tool=tool.label),
            owner,
        )


def ready(move: Move, typed: str, character: str = "", extra: bool = False) -> None:
    """Draw arms, or put gear back on. In combat one one-handed draw is free, and any more takes an action."""
    owner = move.acting(character)
    tools = names.pick_all(typed, ranked_choices(owner.tools), tr("tool of {character}", character=owner.name))
    arms = [tool for tool in tools if tool.is_arms and not tool.in_hand]
    if not arms and not any(tool.stowed for tool in tools):
        raise Refusal(tr("That is ready already. /sheet shows what is in hand and what is stowed."), "already-ready")
    move.require(
        hands.fit(arms, owner),
        tr("{character} has not the hands for all of those at once. Ready fewer.", character=owner.name),
        Breach("not-enough-hands", "Hands", owner.id),
    )
    owner = owner.but(tools=tuple(tool.but(stowed=False) if tool in tools else tool for tool in owner.tools))
    for tool in arms:
        owner = hands.draw(owner, tool)
    move.put(owner)
    grips = [
        f"{tool.label} ({hands.GRIPS[hands.grip(tool, owner)]()})" if tool.is_arms else tool.label for tool in tools
    ]
    move.tell(tr("{character} readies {tools}", character=owner.name, tools=names.listing(grips)), owner)
    if arms and (fighter := state.combatant(move, owner)):
        if fighter.drew or len(arms) > 1 or hands.grip(arms[0], owner) == "two hands":
            actions.spend(move, owner, extra)
        else:
            state.update(move, owner.id, drew=True)


def load(move: Move, character: str = "", extra: bool = False) -> None:
    owner = move.acting(character)
    crossbow = next((tool for tool in owner.tools if tool.slow_to_load and not tool.loaded), None)
    if crossbow is None:
        raise Refusal(
            tr(
                "{character} has no crossbow to load. A bow or a sling is loaded as part of the attack.",
                character=owner.name,
            ),
            "nothing-to-load",
        )
    replace(move, owner, crossbow, crossbow.but(loaded=True))
    move.tell(tr("{character} loads the {tool}", character=owner.name, tool=crossbow.label), owner)
    if state.combatant(move, owner):
        actions.spend(move, move.fresh(owner), extra)
