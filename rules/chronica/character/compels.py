"""Compels and declarations."""

from collections.abc import Iterable
from typing import Literal

from rules.chronica.character import ardor, aspects
from rules.chronica.character.ardor import Reason
from rules.chronica.character.sheet import Character, Move, Table, aspect_label
from rules.core import limits
from rules.core.campaign import Prompt, Wait
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.model import FreeText, Name
from rules.language.translate import headed, tr, tr_context


class AspectUsed(Event):
    """A compel accepted, or a declaration approved."""

    tag = "AspectUsed"

    name: str
    aspect: str
    use: Literal["compel", "declaration"]
    words: FreeText = ""
    """The complication, or the fact."""


class Personal(Prompt):
    """A prompt about one character."""

    character: int
    name: Name

    @property
    def needs(self) -> Iterable[int]:
        return (self.character,)


def answerer(table: Table, prompt: Personal) -> Character:
    """The character whom a prompt is about, and whom this person must control."""
    return table.must_control(table.character(prompt.character))


class Compel(Personal):
    tag = "Compel"

    aspect: Name
    complication: FreeText
    by: int | None
    """The player's character whose Ardor is on offer, or None for the GM's."""
    by_name: Name
    cited: Name | None = None

    @property
    def needs(self) -> Iterable[int]:
        return (self.character,) if self.by is None else (self.character, self.by)

    @property
    def heading(self) -> str:
        if self.by is None:
            return tr("The GM compels {character}", character=self.name)
        return tr("{compeller} compels {character}", compeller=self.by_name, character=self.name)

    @property
    def waits(self) -> tuple[Wait, ...]:
        return (
            Wait(None, tr_context("task", "judge a cited aspect"))
            if self.cited
            else Wait(self.character, tr_context("task", "answer a compel")),
        )


def offer(move: Move, character: str, aspect: str, complication: str = "") -> None:
    target = move.find(character)
    compelled = aspects.of(move, target, aspect)
    if target.hidden or compelled.hidden:
        raise Refusal(tr("A compel is public, and would show something hidden. Reveal it first."), "hidden-in-public")
    by = None if move.is_gm else move.subject(None)
    if by:
        if move.plays(target):
            raise Refusal(tr("You cannot compel your own character. Suggest it to the GM."), "own-compel")
        ardor.must_afford(by, 1, tr_context("what Ardor pays for", "offering a compel"))
    prompt = Compel(
        **move.asking(),
        character=target.id,
        name=target.name,
        aspect=compelled.name,
        complication=limits.text(complication, tr("complication")),
        by=by.id if by else None,
        by_name=by.name if by else "The GM",
    )
    with move.on_card(move.put(prompt).id):
        move.tell(
            headed(prompt.heading, compelled.label),
            target,
        )
        if prompt.complication:
            move.tell(prompt.complication, target)


def _open(move: Move, prompt_id: int) -> tuple[Compel, Character]:
    compel = move.prompt(Compel, prompt_id)
    target = answerer(move, compel)
    aspects.still_there(target, compel.aspect)
    return compel, target


def _lapse_if_unfunded(move: Move, compel: Compel) -> bool:
    """End a player's offer whose point has since been spent. Says whether it did."""
    offerer = move.get(Character, compel.by)
    if offerer is None or offerer.ardor or not offerer.is_players:
        return False
    with move.answering(compel):
        move.tell(
            tr("The offer has lapsed, at no cost: {character} has no Ardor left to give.", character=offerer.name)
        )
    return True


def accept(move: Move, prompt_id: int) -> None:
    compel, target = _open(move, prompt_id)
    if _lapse_if_unfunded(move, compel):
        return
    with move.answering(compel):
        move.emit(
            AspectUsed(
                character=target.id, name=target.name, aspect=compel.aspect, use="compel", words=compel.complication
            ),
            target,
        )
        if compel.by is not None:
            ardor.pay(
                move, move.character(compel.by), tr_context("what Ardor pays for", "this compel"), Reason.OFFERED_COMPEL
            )
        ardor.shift(move, target, 1, Reason.COMPELLED)


def refuse(move: Move, prompt_id: int) -> None:
    compel, target = _open(move, prompt_id)
    if _lapse_if_unfunded(move, compel):
        return
    if target.is_players and not target.ardor:
        raise Refusal(
            tr(
                "{character} has 0 Ardor, and refusing costs 1. Accept, or cite an aspect that contradicts it.",
                character=target.name,
            ),
            "not-enough-ardor",
        )
    with move.answering(compel):
        move.tell(tr("{character} refuses", character=target.name), target)
        ardor.shift(move, target, -1, Reason.REFUSED_COMPEL)


def cite(move: Move, prompt_id: int, typed: str) -> None:
    """Whether another aspect contradicts the compelled one is for the GM to judge."""
    compel, target = _open(move, prompt_id)
    if _lapse_if_unfunded(move, compel):
        return
    cited = aspects.of(move.in_public(), target, typed)
    if cited.name == compel.aspect:
        raise Refusal(tr("An aspect cannot contradict itself. Cite another."), "same-aspect")
    with move.on_card(compel.id):
        move.tell(tr("{character} cites {aspect}", character=target.name, aspect=cited.label), target)
    move.change(compel, cited=cited.name, since=move.actor.now)
    if move.is_gm:
        judge(move, prompt_id, True)


def judge(move: Move, prompt_id: int, holds: bool) -> None:
    move.gm_only(tr("Only the GM can judge a cited aspect."))
    compel = move.prompt(Compel, prompt_id)
    if compel.cited is None:
        raise Refusal(
            tr("That citation has already been judged. The compel's card shows how it stands."), "already-judged"
        )
    if holds:
        with move.answering(compel):
            move.tell(
                tr(
                    "{character} is excused by {aspect}, at no cost",
                    character=compel.name,
                    aspect=aspect_label(compel.cited),
                )
            )
        return
    with move.on_card(compel.id):
        move.tell(tr("The GM rules that {aspect} does not contradict it", aspect=aspect_label(compel.cited)))
    move.change(compel, cited=None, since=move.actor.now)


class Declaration(Personal):
    tag = "Declaration"

    aspect: Name
    fact: FreeText

    @property
    def waits(self) -> tuple[Wait, ...]:
        return (Wait(None, tr_context("task", "rule on {character}'s declaration", character=self.name)),)


def declare(move: Move, aspect: str, fact: str, character: str = "") -> None:
    declarer = move.acting(character)
    tied = aspects.of(move.in_public(), declarer, aspect)
    if declarer.hidden or not (fact := limits.text(fact, tr("fact"))):
        raise Refusal(
            tr("A declaration needs a fact, and a character who is not hidden. Give both."), "declaration-incomplete"
        )
    ardor.must_afford(declarer, 1, tr_context("what Ardor pays for", "a declaration"))
    prompt = Declaration(**move.asking(), character=declarer.id, name=declarer.name, aspect=tied.name, fact=fact)
    with move.on_card(move.put(prompt).id):
        move.tell(
            tr("{character} declares, by {aspect}: {fact}", character=declarer.name, aspect=tied.label, fact=fact),
            declarer,
        )


def rule_on(move: Move, prompt_id: int, approved: bool) -> None:
    move.gm_only(tr("Only the GM can rule on a declaration."))
    declaration = move.prompt(Declaration, prompt_id)
    declarer = move.character(declaration.character)
    with move.answering(declaration):
        if not approved:
            move.tell(tr("Declined, at no cost"), declarer)
        else:
            move.emit(
                AspectUsed(
                    character=declarer.id,
                    name=declarer.name,
                    aspect=declaration.aspect,
                    use="declaration",
                    words=declaration.fact,
                ),
                declarer,
            )
            aspects.still_there(declarer, declaration.aspect)
            ardor.pay(move, declarer, tr_context("what Ardor pays for", "a declaration"), Reason.DECLARED)


def withdraw(move: Move, prompt_id: int) -> None:
    """Whoever asked can take the question back, and so can the GM."""
    prompt = move.prompt(Compel, prompt_id) if move.get(Compel, prompt_id) else move.prompt(Declaration, prompt_id)
    asker = prompt.by if isinstance(prompt, Compel) else prompt.character
    if asker is None:
        move.gm_only(tr("Only the GM can withdraw the GM's compel."))
    else:
        move.must_control(move.character(asker))
    with move.answering(prompt):
        move.tell(tr("Withdrawn"))
