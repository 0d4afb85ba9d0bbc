"""Making a protagonist, at once or step by step."""

import re
from collections.abc import Mapping, Sequence

from rules.campaigns import roster
from rules.chronica.character.sheet import Aspect, Character, Move, Table
from rules.chronica.content.catalogue import Content, Mentor, ready_made
from rules.chronica.content.ladder import read_ranked, step_up
from rules.chronica.content.skills import UNTRAINED, SkillId
from rules.chronica.content.tools import Tool
from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.events import Event
from rules.core.model import Name, Record
from rules.language.translate import Message, tr, tr_name, tr_plural

PICKS = 3
ASPECTS = 3
ASPECT_DIE = 8
MOST_BACKGROUNDS = 3

_WITH_GIFT = re.compile(r"(.+?)\s*\((.+)\)")


class CharacterCreated(Event):
    tag = "CharacterCreated"

    name: str
    mentors: tuple[str, ...]
    skills: Mapping[SkillId, int]
    """Those that the mentors raised."""
    aspects: tuple[Aspect, ...]
    tools: tuple[Tool, ...]


class Premise(Record):
    """The mentors that the GM bars or suggests for this campaign."""

    tag = "Premise"

    barred: tuple[str, ...] = ()
    suggested: tuple[str, ...] = ()


class Draft(Record):
    """A half-made character. Each person has at most one."""

    tag = "Draft"

    seat: int
    name: Name
    mentors: tuple[str | None, str | None, str | None] = (None, None, None)
    gifts: Mapping[str, Name] = {}
    """By the mentor's id, the form that a gift of the player's choosing takes."""
    aspects: tuple[Name, ...] = ()
    backgrounds: tuple[Name, ...] = ()

    def chosen(self, content: Content) -> list[Mentor]:
        return [content.mentors[key] for key in self.mentors if key]

    @property
    def complete(self) -> bool:
        return all(self.mentors) and len(self.aspects) == ASPECTS


def premise(table: Table) -> Premise:
    return next(iter(table.all(Premise)), Premise(id=0))


def set_premise(move: Move, barred: str = "", suggested: str = "") -> None:
    move.gm_only(tr("Only the GM can bar or suggest mentors."))
    old = premise(move)

    def read(typed: str, before: tuple[str, ...]) -> tuple[str, ...]:
        listed = (
            () if names.means(typed, names.NONE) else names.pick_all(typed, move.content.mentor_choices, tr("mentor"))
        )
        return tuple(dict.fromkeys(mentor.id for mentor in listed)) if typed else before

    def listing(keys: tuple[str, ...]) -> str:
        return ", ".join(tr_name(move.content.mentors[key].name) for key in keys) or tr_name(names.NONE)

    new = Premise(id=old.id or move.mint(), barred=read(barred, old.barred), suggested=read(suggested, old.suggested))
    move.put(new)
    move.tell(tr("Mentors in this campaign"))
    move.tell(tr("Barred: {mentors}", mentors=listing(new.barred)))
    move.tell(tr("Suggested: {mentors}", mentors=listing(new.suggested)))


def allowed(table: Table) -> list[Mentor]:
    """The mentors on offer, the suggested ones first."""
    wanted = premise(table)
    return sorted(
        (m for m in table.content.offered_mentors if m.id not in wanted.barred),
        key=lambda m: m.id not in wanted.suggested,
    )


def _mentor(table: Table, typed: str) -> Mentor:
    content = table.content
    barred = [
        names.from_book(each.name, each, (key,))
        for key, each in content.mentors.items()
        if not content.offers("mentors", key)
    ]
    mentor = names.exactly(typed, barred) or names.pick(typed, content.mentor_choices, tr("mentor"))
    table.require(
        mentor.id not in premise(table).barred and content.offers("mentors", mentor.id),
        tr("This campaign bars the {mentor} mentor. Choose another.", mentor=tr_name(mentor.name)),
        Breach("mentor-barred", "Making a character", entry=mentor.id),
    )
    return mentor


def _gift(content: Content, mentor: Mentor, typed: str) -> str:
    if not mentor.choice:
        raise Refusal(
            tr(
                "The {mentor}'s gifts are fixed. Leave out the brackets, and rename them with /tool rename.",
                mentor=tr_name(mentor.name),
            ),
            "gifts-fixed",
        )
    if mentor.choices:
        return names.pick(typed, content.gift_forms(mentor), content.tool(mentor.choice).label)
    return content.tool_name(limits.name(typed, tr("tool")))


def _phrases(typed: Sequence[str], what: str, most: int, too_many: Message, repeated: Message) -> tuple[str, ...]:
    phrases = tuple(limits.name(phrase, what) for phrase in typed if phrase.strip())
    if len(phrases) > most:
        raise Refusal(too_many(count=len(phrases), most=most), "too-many-phrases")
    if len({names.identity(phrase) for phrase in phrases}) < len(phrases):
        raise Refusal(repeated(), "repeated-phrase")
    return phrases


def _backgrounds(typed: str) -> tuple[str, ...]:
    too_many = Message(
        "That is {count} background, and a new character has at most {most}. Separate them with ;.",
        "That is {count} backgrounds, and a new character has at most {most}. Separate them with ;.",
    )
    repeated = Message("Two of those backgrounds are the same. Make each one different.")
    return _phrases(names.split_phrases(typed), tr("background"), MOST_BACKGROUNDS, too_many, repeated)


def _aspects(typed: Sequence[str]) -> tuple[str, ...]:
    """Every new aspect is a d8, so a `d8` typed after one is not part of its wording."""
    ranked = [
        read_ranked(phrase, tr("aspect"), least=ASPECT_DIE, most=ASPECT_DIE) for phrase in typed if phrase.strip()
    ]
    too_many = Message(
        "That is {count} aspect, and a new character has at most {most}. Separate them with ;.",
        "That is {count} aspects, and a new character has at most {most}. Separate them with ;.",
    )
    repeated = Message("Two of those aspects are the same. Make each one different.")
    return _phrases([name for name, _ in ranked], tr("aspect"), ASPECTS, too_many, repeated)


def sheet(content: Content, draft: Draft) -> Character:
    """The character that a draft makes so far."""
    skills = dict.fromkeys(content.skills, UNTRAINED)
    tools: dict[str, Tool] = {}
    for mentor in draft.chosen(content):
        for skill in mentor.skills:
            skills[skill] = step_up(skills[skill])
        for gift, tool in zip(mentor.gifts, content.gifts(mentor), strict=True):
            name = draft.gifts.get(mentor.id, tool.name) if gift == mentor.choice else tool.name
            tools.setdefault(names.identity(name), tool.but(name=name))
    purse = content.tool("purse")
    tools[names.identity(purse.name)] = purse
    return Character(
        id=0,
        name=draft.name,
        skills=skills,
        tools=tuple(tools.values()),
        aspects=tuple(Aspect(name=name, die=ASPECT_DIE) for name in draft.aspects),
        backgrounds=draft.backgrounds,
    )


def draft_of(table: Table) -> Draft | None:
    return next((draft for draft in table.all(Draft) if draft.seat == table.seat), None)


def own_draft(table: Table) -> Draft:
    if draft := draft_of(table):
        return draft
    raise Refusal(
        tr("That character has been finished or discarded. Start another with /character create."), "no-draft"
    )


def _keep(move: Move, draft: Draft) -> None:
    """Store a step of a draft, which /undo passes over."""
    move.put(draft)
    move.undoable = False


def _split_aspects(typed: str) -> list[str]:
    """Commas separate aspects only where that gives the whole set, since one aspect may have a comma in it."""
    by_commas = names.split(typed)
    return by_commas if len(by_commas) >= ASPECTS else names.split_phrases(typed)


def is_complete(mentors: str, aspects: str) -> bool:
    """Whether the options are enough to create at once. Too many counts: it is refused rather than trimmed."""
    return len(names.split(mentors.replace(",", ";"))) >= PICKS and len(_split_aspects(aspects)) >= ASPECTS


def create(move: Move, name: str, mentors: str = "", aspects: str = "", backgrounds: str = "") -> None:
    """Create at once if the options are complete, or else start a draft, or carry on with the one there is."""
    name, old = limits.name(name), draft_of(move)
    draft = old.but(name=name) if old and not is_complete(mentors, aspects) else Draft(id=0, seat=move.seat, name=name)
    if typed := names.split(mentors.replace(",", ";")):
        if len(typed) > PICKS:
            raise Refusal(
                tr_plural(
                    "That is {count} mentor, and a character has {most}. The same one may be repeated.",
                    "That is {count} mentors, and a character has {most}. The same one may be repeated.",
                    len(typed),
                    most=PICKS,
                ),
                "too-many-mentors",
            )
        picked: list[Mentor] = []
        gifts: dict[str, str] = {}
        for entry in typed:
            found = _WITH_GIFT.fullmatch(entry)
            picked.append(mentor := _mentor(move, found[1] if found else entry))
            gifts |= {mentor.id: _gift(move.content, mentor, found[2])} if found else {}
        draft = draft.but(mentors=(*(mentor.id for mentor in picked), None, None)[:PICKS], gifts=gifts)
    if aspects:
        draft = draft.but(aspects=_aspects(_split_aspects(aspects)))
    if backgrounds:
        draft = draft.but(backgrounds=_backgrounds(backgrounds))
    if not is_complete(mentors, aspects):
        _keep(move, draft.but(id=draft.id or move.mint()))
        return
    if old and names.same(old.name, name):
        move.drop(old)
    _enrol(move, draft)


def choose_mentor(move: Move, pick: int, typed: str) -> None:
    draft = own_draft(move)
    limits.amount(pick + 1, most=len(draft.mentors))
    mentors = (*draft.mentors[:pick], _mentor(move, typed).id, *draft.mentors[pick + 1 :])
    _keep(move, draft.but(mentors=mentors))


def choose_gift(move: Move, mentor: str, typed: str) -> None:
    draft = own_draft(move)
    _keep(move, draft.but(gifts={**draft.gifts, mentor: _gift(move.content, move.content.mentors[mentor], typed)}))


def write(move: Move, name: str, aspects: Sequence[str], backgrounds: str) -> None:
    written = _backgrounds(backgrounds)
    _keep(move, own_draft(move).but(name=limits.name(name), aspects=_aspects(aspects), backgrounds=written))


def _aspects_of(mentor: Mentor) -> list[str]:
    return [read_ranked(ready_made(phrase))[0] for phrase in mentor.aspects]


def take_ready_made(move: Move) -> None:
    """Fill in what is missing: the first mentor for any empty pick, and one aspect from each pick.

    With one mentor chosen, that makes the mentor's own sheet. One with too few aspects leaves the rest to write.
    """
    draft = own_draft(move)
    first = next(filter(None, draft.mentors), None)
    if first is None:
        raise Refusal(tr("No mentor is chosen yet. Choose one, and then take it ready-made."), "no-mentor")
    draft = draft.but(mentors=tuple(key or first for key in draft.mentors))
    aspects = list(draft.aspects)
    for mentor in draft.chosen(move.content)[len(aspects) :]:
        unused = [new for new in _aspects_of(mentor) if not any(names.same(new, old) for old in aspects)]
        aspects += unused[:1]
    _keep(move, draft.but(aspects=tuple(aspects)))


def discard(move: Move) -> None:
    move.drop(own_draft(move))
    move.undoable = False


def finish(move: Move) -> None:
    draft = own_draft(move)
    if not draft.complete:
        raise Refusal(
            # Translators: both numbers are always 3.
            tr(
                "A character needs {picks} mentors and {aspects} aspects. Fill in what is missing.",
                picks=PICKS,
                aspects=ASPECTS,
            ),
            "draft-incomplete",
        )
    move.drop(draft)
    _enrol(move, draft)


def _enrol(move: Move, draft: Draft) -> None:
    content = move.content
    character = roster.add_players(move, sheet(content, draft))
    move.emit(
        CharacterCreated(
            character=character.id,
            name=character.name,
            mentors=tuple(mentor.name for mentor in draft.chosen(content)),
            skills={skill: die for skill, die in character.skills.items() if die > UNTRAINED},
            aspects=character.aspects,
            tools=character.tools,
        )
    )
