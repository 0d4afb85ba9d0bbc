"""Rolls and attacks saved under a name, for a character or for a person."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.core import limits, names
from rules.core.campaign import Character
from rules.core.errors import Refusal
from rules.core.events import Receipt
from rules.core.model import Name, Record
from rules.core.move import AnyMove
from rules.core.names import Choice
from rules.core.saved_commands import SavedCommand
from rules.core.table import AnyTable, ref
from rules.core.visibility import Readers
from rules.language.translate import Message, tr
from rules.undo.history import Entry

_YOURS = Message("{macro} (yours)")


class Macro(Record):
    tag = "Macro"

    name: Name
    recipe: SavedCommand
    """The command to run. The field keeps the name under which it is stored."""
    seat: int
    character: int | None = None
    """With a character, the macro goes wherever that character goes. Without, it follows whoever saved it."""

    @property
    def hidden(self) -> bool:
        return True

    @property
    def readers(self) -> Readers:
        return Readers(seats=(self.seat,), characters=() if self.character is None else (self.character,))


class FreeRoll(NamedTuple):
    """A roll of /r, which is no move and so is not in the journal."""

    command: SavedCommand
    after_move: int
    """How many moves the campaign had made by then."""


def offered(table: AnyTable) -> list[Choice[Macro]]:
    """The macros of the character being played, then this person's own, then those of others whom they control."""
    playing = table.active(table.seat)
    near, own, far = [], [], []
    for macro in table.all(Macro):
        character = table.get(table.game.character, macro.character)
        if macro.character is None and macro.seat == table.seat:
            own.append(Choice(macro.name, macro, id=macro.id))
        elif character and character is playing:
            near.append(Choice(macro.name, macro, id=macro.id))
        elif character and table.controls(character):
            far.append(Choice(f"{macro.name} ({character.name})", macro, (macro.name,), macro.id))
    shadowed = {names.identity(choice.label) for choice in near}
    own = [
        names.worded(_YOURS, each.value, id=each.id, macro=each.name) if names.identity(each.name) in shadowed else each
        for each in own
    ]
    return [*near, *own, *far]


def find(table: AnyTable, typed: str) -> Macro:
    if not (choices := offered(table)):
        raise Refusal(tr("You have no macros here. Make a roll, then keep it with /macro save."), "no-macros")
    return names.pick(typed, choices, tr("macro"))


def latest(table: AnyTable, recent: Iterable[Entry], free: FreeRoll | None = None) -> SavedCommand:
    """This person's latest roll or attack among the recent moves, which come newest first, and their last free roll."""
    for entry in recent:
        if free and entry.number <= free.after_move:
            break
        if entry.saved_command and entry.seat == table.seat:
            return entry.saved_command
    if free:
        return free.command
    raise Refusal(tr("You have made no roll or attack lately. Make one first, or type it in roll:."), "no-recent-roll")


def _saved(macro: str, owner: Character | None, *, replaced: bool) -> str:
    if owner is None:
        return tr("Replaced {macro}", macro=macro) if replaced else tr("Saved {macro}", macro=macro)
    if replaced:
        return tr("Replaced {macro} for {character}", macro=macro, character=owner.name)
    return tr("Saved {macro} for {character}", macro=macro, character=owner.name)


def save(move: AnyMove, name: str, command: SavedCommand, character: str = "") -> None:
    name, owner = limits.name(name), move.must_own(move.find(character)) if character else None
    key = owner.id if owner else None
    kept = [macro for macro in move.all(Macro) if macro.character == key and (owner or macro.seat == move.seat)]
    old = next((macro for macro in kept if names.same(macro.name, name)), None)
    limits.amount(len(kept) + (old is None), tr("number of macros"), most=limits.ON_SHEET)
    move.put(Macro(id=old.id if old else move.mint(), name=name, recipe=command, seat=move.seat, character=key))
    move.emit(Receipt(text=_saved(name, owner, replaced=old is not None)))
    move.emit(Receipt(text=str(command)))
    move.undoable = False


def delete(move: AnyMove, typed: str) -> None:
    macro = find(move, typed)
    if macro.character is not None:
        move.must_own(move.character(macro.character))
    move.drop(macro)
    move.emit(Receipt(text=tr("Deleted {macro}", macro=macro.name)))
    move.emit(Receipt(text=tr("It was {command}", command=macro.recipe)))
    move.undoable = False


def ready(macro: Macro, accepted: Sequence[str], target: str = "") -> SavedCommand:
    """The command to run: as the macro's character, and at a new target if one is named."""
    options = dict(macro.recipe.options)
    if macro.character is not None and "as" in accepted:
        options["as"] = ref(macro.character)
    if target:
        aim = next((option for option in ("target", "vs", "against") if option in accepted), None)
        if aim is None:
            raise Refusal(
                tr("{macro} has no target to change. Leave target: out.", macro=macro.name), "macro-has-no-target"
            )
        options[aim] = target
    return macro.recipe.but(options=options)
