"""Changing Vigor by hand."""

from rules.chronica.character import vigor
from rules.chronica.character.sheet import Character, Move
from rules.chronica.conflict import flow
from rules.core import limits
from rules.core.errors import Refusal
from rules.language.translate import tr


def _present(move: Move, typed: str) -> list[Character]:
    scene = move.open_scene()
    characters = [move.must_control(character) for character in move.find_all(typed) or [move.subject(None)]]
    for character in characters:
        if character.id not in scene.present:
            raise Refusal(
                tr(
                    "{character} is not in this scene, and so has full Vigor. Use /scene join first.",
                    character=character.name,
                ),
                "not-in-scene",
            )
    return characters


def _set(move: Move, targets: list[tuple[Character, int]]) -> None:
    for character, wanted in targets:
        vigor.shift(move, character, wanted - vigor.of(move, character))
    if not move.events:
        character = targets[0][0]
        raise Refusal(
            tr(
                "{character} already has {vigor} of {full_vigor} Vigor.",
                character=character.name,
                vigor=vigor.of(move, character),
                full_vigor=character.full_vigor,
            ),
            "no-change",
        )
    flow.carry_on(move)


def lose(move: Move, typed: str = "", amount: int = 1) -> None:
    _set(move, [(c, vigor.of(move, c) - limits.amount(amount)) for c in _present(move, typed)])


def regain(move: Move, typed: str = "", amount: int = 1) -> None:
    _set(move, [(c, vigor.of(move, c) + limits.amount(amount)) for c in _present(move, typed)])


def set_to(move: Move, typed: str = "", amount: int | None = None) -> None:
    """With no amount, to full."""
    _set(
        move,
        [
            (
                c,
                c.full_vigor
                if amount is None
                else limits.amount(amount, tr("Vigor of {character}", character=c.name), least=0, most=c.full_vigor),
            )
            for c in _present(move, typed)
        ],
    )
