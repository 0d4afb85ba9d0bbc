"""The one alteration that each player may make at the end of a session."""

from typing import Literal

from rules.chronica.character import aspects
from rules.chronica.character.compels import Personal
from rules.chronica.character.sheet import HIGHEST_ASPECT, Aspect, Character, Move, Table
from rules.chronica.content.ladder import step_down, step_up
from rules.core import limits, names
from rules.core.campaign import Wait
from rules.core.errors import Breach, Forbidden, Refusal
from rules.core.model import FreeText, Name, swap
from rules.language.translate import Message, tr, tr_context

Change = Literal["raise", "lower", "remove", "add", "background", "to aspect", "to background", "reword"]

CHANGES: dict[Change, Message] = {
    "raise": Message("Raise an aspect a step"),
    "lower": Message("Lower an aspect a step"),
    "remove": Message("Remove a d4 aspect"),
    "add": Message("Add a d6 aspect"),
    "background": Message("Add a background"),
    "to aspect": Message("Turn a background into a d8 aspect"),
    "to background": Message("Turn an aspect into a background"),
    "reword": Message("Reword an unused aspect (free)"),
}
NEW_ASPECT = 6
FROM_BACKGROUND = 8


class Alteration(Personal):
    tag = "Alteration"

    change: Change
    subject: Name
    wording: Name | None
    summary: FreeText
    overruled: frozenset[str]
    """The keys of the breaches that the GM allowed when it was proposed, which must not come back at its approval."""

    @property
    def waits(self) -> tuple[Wait, ...]:
        return (Wait(None, tr_context("task", "approve {character}'s alteration", character=self.name)),)


def offer(move: Move) -> None:
    for character in move.all(Character):
        if character.is_players and not character.retired:
            move.change(character, may_alter=True)
    move.tell(tr("Each player may make one alteration, for the GM to approve. The GM may also award aspects."))


def obstacle(character: Character, change: Change, aspect: Aspect) -> Forbidden | None:
    """The rule, if any, that keeps this change from this aspect."""
    if aspect.kind in ("condition", "injury"):
        return Forbidden(
            tr("Alterations do not touch a condition or an injury, such as {aspect}.", aspect=aspect.label),
            Breach("not-alterable", "Alterations", character.id),
        )
    if change in ("remove", "to background", "reword") and aspect.kind == "curse":
        return Forbidden(
            tr("A curse can be lowered, but it stays until its terms are fulfilled."),
            Breach("curse-stays", "Alterations", character.id),
        )
    if change == "remove" and aspect.permanent:
        return aspects.permanent_loss(character)
    if change == "remove" and aspect.die > 4:
        return Forbidden(
            tr("Only a d4 aspect can be removed, and this is {aspect}. Lower it first.", aspect=aspect),
            Breach("too-high-to-remove", "Aspects", character.id),
        )
    return None


def _at_end(change: Change, aspect: Aspect) -> bool:
    return (change, aspect.die) in (("raise", HIGHEST_ASPECT), ("lower", 4))


def subjects(character: Character, change: Change) -> list[str] | None:
    """What a change may legally be made to, or None if it adds something new."""
    if change in ("add", "background"):
        return None
    if change == "to aspect":
        return list(character.backgrounds)
    return [a.name for a in character.aspects if not (a.hidden or obstacle(character, change, a) or _at_end(change, a))]


def open_to(character: Character) -> list[Change]:
    """The changes that this character could propose now."""
    due = [change for change in CHANGES if character.may_alter or change == "reword"]
    return [change for change in due if subjects(character, change) != []]


def _apply(move: Move, character: Character, change: Change, subject: str, wording: str | None) -> tuple[str, str]:
    """Make the change. Gives its subject's proper name and a summary."""
    if change == "add":
        added = aspects.read(subject, None, NEW_ASPECT, least=NEW_ASPECT, most=NEW_ASPECT)
        aspects.replace(move, character, None, added)
        return added.name, tr("Add {aspect}", aspect=added)
    if change == "background":
        name = limits.name(subject, tr("background"))
        _add_background(move, character, name)
        return name, tr("Add the background {background}", background=name)
    if change == "to aspect":
        name = names.pick(subject, names.plain(character.backgrounds), tr("background"))
        move.change(character, backgrounds=swap(character.backgrounds, name, None))
        aspects.replace(move, character, None, Aspect(name=name, die=FROM_BACKGROUND))
        return name, tr("Turn the background {background} into a d{die} aspect", background=name, die=FROM_BACKGROUND)
    old = aspects.of(move.in_public(), character, subject)
    if _at_end(change, old):
        raise Refusal(
            tr("An aspect runs from d4 to d12, so {aspect} can go no further. Choose another change.", aspect=old),
            "rank-at-limit",
        )
    if refusal := obstacle(character, change, old):
        move.forbid(refusal)
    new: Aspect | None = None
    if change in ("raise", "lower"):
        new = old.but(die=step_up(old.die) if change == "raise" else step_down(old.die))
    elif change == "reword":
        new = old.but(name=limits.name(wording or "", tr("wording")))
    elif change == "to background":
        _add_background(move, character, old.name)
    aspects.replace(move, character, old, new)
    if new is None:
        if change == "remove":
            return old.name, tr("Remove {aspect}", aspect=old)
        return old.name, tr("Turn {aspect} into a background", aspect=old)
    if change == "reword":
        return old.name, tr("Reword {aspect} to {wording}", aspect=old, wording=new.label)
    if change == "raise":
        return old.name, tr("Raise {aspect} to d{die}", aspect=old, die=new.die)
    return old.name, tr("Lower {aspect} to d{die}", aspect=old, die=new.die)


def _add_background(move: Move, character: Character, name: str) -> None:
    if any(names.same(name, old) for old in character.backgrounds):
        raise Refusal(
            tr(
                "{character} already has the background {background}. Choose another.",
                character=character.name,
                background=name,
            ),
            "background-taken",
        )
    limits.amount(len(character.backgrounds) + 1, tr("number of backgrounds"), most=limits.ON_SHEET)
    move.change(character, backgrounds=(*character.backgrounds, name))


def _must_be_due(table: Table, character: Character, change: Change) -> None:
    table.require(
        character.may_alter or change == "reword",
        tr(
            "{character} has no alteration due: there is one at the end of each session. Wait for /session end.",
            character=character.name,
        ),
        Breach("no-alteration-due", "Alterations", character.id),
    )


def propose(move: Move, change: str, subject: str, wording: str = "", character: str = "") -> None:
    altered = move.acting(character)
    kind: Change = names.pick(
        change, [names.Choice(key, key, (said(), said.english)) for key, said in CHANGES.items()], tr("change")
    )
    if altered.hidden:
        raise Refusal(tr("An alteration is public. Change a hidden character with /aspect edit."), "hidden-in-public")
    _must_be_due(move, altered, kind)
    name, summary = _apply(move, altered, kind, subject, wording)
    move.put(altered)  # That was only a trial: the sheet changes when the GM approves.
    for earlier in move.all(Alteration):
        if earlier.character == altered.id and (earlier.change == "reword") == (kind == "reword"):
            with move.answering(earlier):
                move.tell(tr("Replaced by a later proposal."))
    prompt = Alteration(
        **move.asking(),
        character=altered.id,
        name=altered.name,
        change=kind,
        subject=name,
        wording=wording if kind == "reword" else None,
        summary=summary,
        overruled=move.actor.overruled,
    )
    with move.on_card(move.put(prompt).id):
        move.tell(tr("{character} proposes: {summary}", character=altered.name, summary=summary), altered)


def rule_on(move: Move, prompt_id: int, approved: bool) -> None:
    move.gm_only(tr("Only the GM can approve an alteration."))
    prompt = move.prompt(Alteration, prompt_id)
    character = move.character(prompt.character)
    with move.answering(prompt):
        if not approved:
            move.tell(tr("Declined. Another may be proposed."), character)
            return
        move.actor = move.actor.but(overruled=move.actor.overruled | prompt.overruled)
        if prompt.change not in ("add", "background", "to aspect"):
            aspects.still_there(character, prompt.subject)
        _, summary = _apply(move, character, prompt.change, prompt.subject, prompt.wording)
        move.change(character, may_alter=character.may_alter and prompt.change == "reword")
        move.tell(tr("Approved: {summary}", summary=summary), character)
