"""A sheet that is typed as a list of entries: a veteran from paper, or a correction."""

import re
from collections.abc import Mapping

from rules.campaigns import approvals, roster
from rules.chronica.adventuring import cast, gear
from rules.chronica.character import aspects
from rules.chronica.character.ardor import ARDOR
from rules.chronica.character.sheet import HIGHEST_SKILL, MOST, OWN_ASPECTS, AspectKind, Character, Move, Table
from rules.chronica.content.catalogue import Content
from rules.chronica.content.labels import from_books, stored_name
from rules.chronica.content.ladder import Ranked, read_ranked
from rules.chronica.content.skills import UNTRAINED
from rules.chronica.content.tools import Tool
from rules.core import limits, names
from rules.core.errors import Faults, Refusal
from rules.core.model import swap
from rules.core.names import Choice, T
from rules.language.translate import book_name, tr, tr_name

_ASPECT_KINDS: Mapping[str, AspectKind] = {"aspect": "aspect", "condition": "condition", "injury": "injury"}
# Translators: these are also typed, as the labels of a sheet's entries: "aspect: Best rider d10; tools: sword; bow".
_HEADINGS = {
    book_name("skills"): book_name("skill"),
    book_name("aspects"): book_name("aspect"),
    book_name("conditions"): book_name("condition"),
    book_name("injuries"): book_name("injury"),
    book_name("tools"): book_name("tool"),
    book_name("backgrounds"): book_name("background"),
}
"""A label in the plural holds for the entries that follow it."""
# Translators: "remove" is typed on a sheet, as in "remove: sword".
_LABELS = (*_HEADINGS, *_HEADINGS.values(), book_name("remove"))
_COINS = book_name("coins")
_NUMBER = r"(?P<number>-?\d{1,12}|\d{1,3}(?:,\d{3}){1,3})"


_TRIMMINGS = re.compile(r"^[-*•] ?|(?<=\d)\.$")
_RANK_MARK = re.compile(r" ?[:=] ?(?=d\d+$)", re.IGNORECASE)


def _counted() -> str:
    """A pattern for the words beside a count, in English and in the current language."""
    return "|".join((re.escape(tr_name(ARDOR)), re.escape(tr_name(_COINS)), "ardou?r", _COINS))


def _labelled(entry: str) -> tuple[str, str]:
    """An entry's label in English, or none, and the rest of it."""
    head, _, rest = entry.partition(":")
    label = names.exactly(head, from_books(_LABELS)) if len(head) <= limits.NAME else None
    return (label, rest.strip()) if label else ("", entry)


def _count(typed: str) -> re.Match[str] | None:
    what = f"(?P<what>{_counted()})"
    forms = (f"{what}[ :=]+{_NUMBER}", f"{_NUMBER} {what}")
    return next(filter(None, (re.fullmatch(form, typed, re.IGNORECASE) for form in forms)), None)


def _split(typed: str) -> list[str]:
    """A phrase may have commas of its own, so one separates entries only after a rank or a count."""
    listed = limits.text(";".join(typed.splitlines()), tr("sheet"), limits.TYPED_SHEET)
    counted = _counted()
    comma = re.compile(rf"(\bd\d+\)?|(?<!\w)(?:{counted})[ :=]+\d+|\d (?:{counted})) ?,(?!\d)", re.IGNORECASE)
    entries = (_TRIMMINGS.sub("", each.strip()) for each in comma.sub(r"\1;", listed).split(";"))
    if found := [_RANK_MARK.sub(" ", entry) for entry in entries if entry]:
        return found
    example = f"{tr_name('Ride')} d10; {tr_name(ARDOR)} 5"
    raise Refusal(
        tr("That sheet has no entries. Type some, such as {example}, or leave sheet: out.", example=example), "empty"
    )


def _with_skill(content: Content, sheet: Character, typed: str) -> Character:
    name, die = read_ranked(typed, tr("skill"), most=20 if sheet.animal else HIGHEST_SKILL)
    if not die and (found := re.fullmatch(r"(.+?)[ :=]+(\d{1,2})", name)):
        name, die = found[1], int(found[2])
    skill, rank = cast.skill_rank(content, sheet, name, "" if die is None else f"d{die}")
    return sheet.with_skills({skill: rank})


def _with_aspect(table: Table, sheet: Character, typed: str, kind: AspectKind) -> Character:
    old = aspects.named(sheet, stored_name(read_ranked(typed, aspects.KINDS[kind]())[0], OWN_ASPECTS))
    # A player who hits on the words of a hidden aspect must not learn that it is there.
    known = old if old and table.visible(old) else None
    new = aspects.read(typed, None, known.die if known else cast.ASPECT_DIE, kind)
    return sheet.but(aspects=swap(sheet.aspects, old, known.but(die=new.die) if known else new))


def _named(thing: Ranked, value: T) -> Choice[T]:
    return Choice(thing.name, value, translated=lambda: thing.label)


def _with_tool(content: Content, sheet: Character, typed: str) -> Character:
    name, die = read_ranked(typed, tr("tool"))
    if carried := names.exactly(name, [_named(tool, tool) for tool in sheet.tools], any_language=False):
        return sheet.but(tools=swap(sheet.tools, carried, carried.but(die=die or carried.die)))
    new = gear.read_tool(content, typed)

    def gives_way(tool: Tool) -> bool:
        return names.same(tool.name, new.name) or tool.kind == new.kind == "purse"

    return sheet.but(tools=swap(sheet.tools, next(filter(gives_way, sheet.tools), None), new))


def _with_background(sheet: Character, typed: str) -> Character:
    new = limits.name(typed, tr("background"))
    old = next((each for each in sheet.backgrounds if names.same(each, new)), None)
    return sheet.but(backgrounds=swap(sheet.backgrounds, old, new))


def _without(table: Table, sheet: Character, typed: str) -> Character:
    lessened = [
        *(_named(a, sheet.but(aspects=swap(sheet.aspects, a, None))) for a in sheet.aspects if table.visible(a)),
        *(_named(tool, sheet.but(tools=swap(sheet.tools, tool, None))) for tool in sheet.tools),
        *(Choice(each, sheet.but(backgrounds=swap(sheet.backgrounds, each, None))) for each in sheet.backgrounds),
    ]
    return names.pick(read_ranked(typed)[0], lessened, tr("aspect, tool or background"))


def _label_for(content: Content, typed: str, heading: str) -> str:
    """What an entry with no label of its own is."""
    name, die = read_ranked(typed, tr("entry"))
    skill = names.exactly(name, content.skill_choices, any_language=heading in ("", "skill"))
    if skill and heading != "tool" and (die or not heading):
        return "skill"
    if heading not in ("", "skill"):
        return heading
    return "tool" if names.exactly(name, content.tool_choices, any_language=False) else "skill"


def _with_entry(table: Table, sheet: Character, label: str, typed: str, heading: str) -> Character:
    if not label and (found := _count(typed)):
        is_coins = names.means(found["what"], _COINS)
        field, what = ("coins", tr("number of coins")) if is_coins else ("ardor", tr_name(ARDOR))
        return sheet.but(**{field: limits.amount(int(found["number"].replace(",", "")), what, least=0, most=MOST)})
    match label or _label_for(table.content, typed, heading):
        case "skill":
            return _with_skill(table.content, sheet, typed)
        case "tool":
            return _with_tool(table.content, sheet, typed)
        case "background":
            return _with_background(sheet, typed)
        case "remove":
            return _without(table, sheet, typed)
        case kind:
            return _with_aspect(table, sheet, typed, _ASPECT_KINDS[kind])


def written(table: Table, sheet: Character, typed: str) -> Character:
    """A sheet with a list of entries written in: `Ride d10; Aspect: Best rider d10; Tool: sword d8; Ardor 5`."""
    faults, heading = Faults(), ""
    for entry in _split(typed):
        label, text = _labelled(entry)
        if label:
            heading = _HEADINGS.get(label, "")
        if text or not heading:
            with faults.reading(entry):
                sheet = _with_entry(table, sheet, _HEADINGS.get(label, label), text, heading)
        most = max(len(sheet.aspects), len(sheet.tools), len(sheet.backgrounds))
        limits.amount(most, tr("number of aspects, of tools and of backgrounds"), least=0, most=limits.ON_SHEET)
    faults.refuse()
    return sheet


def create(move: Move, name: str, sheet: str, *, built: bool = False) -> None:
    """`built` says that the builder's options were given too."""
    if built:
        raise Refusal(
            tr("A character is typed whole in sheet:, or built with mentors:, aspects: and backgrounds:. Use one way."),
            "two-ways-to-create",
        )
    content = move.content
    skills = dict.fromkeys(content.skills, UNTRAINED)
    blank = Character(id=0, name=limits.name(name), skills=skills, tools=(content.tool("purse"),))
    with approvals.unless_unusual(move):
        added = roster.add_players(move, written(move, blank, sheet))
        move.tell(tr("{character} joins the story, from paper", character=added.name), added)
        move.tell(cast.skill_summary(content, added), added)
        for listed in (added.aspects, added.tools, added.backgrounds):
            if listed:
                move.tell("; ".join(map(str, listed)), added)


def edit(move: Move, character: str, sheet: str) -> None:
    before = move.acting(character)
    with approvals.unless_unusual(move):
        move.put(written(move, before, sheet))
        # What the GM typed may name a hidden aspect.
        secret = not before.is_players or (move.is_gm and any(aspect.hidden for aspect in before.aspects))
        move.tell(
            tr("{character}'s sheet is corrected: {entries}", character=before.name, entries=limits.one_line(sheet)),
            before,
            secret=secret,
        )
    move.game.carry_on(move)
