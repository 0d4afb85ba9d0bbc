"""The GM calls for a roll, and may name a danger."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.chronica.adventuring.checks import Check
from rules.chronica.character import aspects
from rules.chronica.character.sheet import Aspect, Character, Move, Scene, Table
from rules.chronica.content.ladder import read_ranked
from rules.chronica.content.skills import SkillId
from rules.chronica.rolling.pool import MOST_SUCCESSES
from rules.chronica.rolling.pool_builder import RollRequest
from rules.chronica.rolling.rolls import Preview
from rules.chronica.rolling.sources import Situation
from rules.chronica.rolling.targets import Target, read_target
from rules.core import limits, names
from rules.core.campaign import Prompt, Wait
from rules.core.errors import Refusal
from rules.core.model import Name
from rules.core.table import ref
from rules.dice.labels import label_lines, read_label
from rules.language.translate import book_name, tr, tr_context, tr_name

Result = Annotated[int, Field(ge=0, le=MOST_SUCCESSES)] | Literal["secret", "gone"]
"""The successes that someone rolled, or why none are shown."""

_INJURY, _CONDITION = book_name("injury"), book_name("condition")


class Call(Prompt):
    tag = "Call"
    lapses = True

    scene: int | None
    skill: SkillId
    skill_name: Name
    vs: str
    vs_label: str
    danger: Aspect | None
    secret: bool
    label: str = ""
    """What the roll is for, in the GM's words."""
    called: Mapping[int, Name]
    results: Mapping[int, Result] = {}

    @property
    def needs(self) -> Iterable[int]:
        return (*(() if self.scene is None else (self.scene,)), *(wait.character or 0 for wait in self.waits))

    @property
    def waits(self) -> tuple[Wait, ...]:
        return tuple(
            Wait(key, tr_context("task", "roll {skill}", skill=tr_name(self.skill_name)))
            for key in self.called
            if key not in self.results
        )


def read_danger(typed: str) -> Aspect:
    """`Soaked d6 condition` or `Twisted knee d8 injury`. Left unsaid, a d6 is a condition and more is an injury."""
    word = "|".join(re.escape(each) for kind in (_INJURY, _CONDITION) for each in (tr_name(kind), kind))
    kind = re.compile(rf"^({word})(?!\w)[: ]*(?=\S.* d\d)|(?<=\d)[ ,(]+({word})\)?$", re.IGNORECASE)
    said = kind.search(typed := limits.text(typed, tr("danger")))
    typed = kind.sub("", typed)
    _, die = read_ranked(typed, tr("danger"))
    if die is None:
        advice = tr(
            "A danger needs its rank. Type it like Twisted knee d8, or Soaked d8 {condition}.",
            condition=tr_name(_CONDITION),
        )
        raise Refusal(advice, "rank-needed")
    if names.means(said[1] or said[2], _CONDITION) if said else die <= 6:
        return aspects.read(typed, None, die, "condition", least=6, most=10)
    return aspects.read(typed, None, die, "injury", least=8)


def call(
    move: Move, skill: str, who: str = "", vs: str = "", danger: str = "", secret: bool = False, *, label: str = ""
) -> None:
    move.gm_only(tr("Only the GM can call for a roll."))
    scene, target = move.scene, read_target(move, vs)
    called = move.find_all(who) or [c for c in (move.cast() if scene else move.characters()) if c.is_players]
    if isinstance(target, Character):
        called = [character for character in called if character.id != target.id]
    if not called:
        raise Refusal(
            tr("There is nobody to call on. Players make characters with /character create."), "nobody-to-call"
        )
    limits.amount(len(called), tr("number called on"), most=limits.IN_SCENE)
    if any(character.hidden for character in called) or (isinstance(target, Character) and target.hidden):
        raise Refusal(
            tr("A call is public, and would show a hidden character. Reveal it, or use /roll with as:."),
            "hidden-in-public",
        )
    skill = move.content.read_skill(skill)
    prompt = Call(
        **move.asking(),
        scene=scene.id if scene else None,
        skill=skill,
        skill_name=move.content.english_name(skill),
        vs=vs if isinstance(target, Target) else ref(target.id),
        vs_label=str(target) if isinstance(target, Target) else target.name,
        danger=read_danger(danger) if danger else None,
        secret=secret,
        label=read_label(label),
        called={character.id: character.name for character in called},
    )
    with move.on_card(move.put(prompt).id):
        move.tell(
            tr(
                "The GM calls for {skill} against {target}",
                skill=tr_name(prompt.skill_name),
                target=prompt.vs_label,
            )
        )
        for line in label_lines(prompt.label):
            move.tell(line)


def _record(move: Move, prompt: Call, character_id: int, result: Result) -> None:
    prompt = move.change(prompt, results={**prompt.results, character_id: result})
    if not prompt.waits:
        with move.answering(prompt):
            move.tell(tr("Everyone has rolled."))


def close(move: Move, prompt_id: int) -> None:
    move.gm_only(tr("Only the GM can close a call."))
    with move.answering(move.prompt(Call, prompt_id)):
        move.tell(tr("The GM closed the call."))


def excuse(move: Move, character: Character, scene: Scene) -> None:
    """Stop waiting for a character who has left the scene."""
    for prompt in move.all(Call):
        if prompt.scene == scene.id and character.id in prompt.called and character.id not in prompt.results:
            _record(move, prompt, character.id, "gone")


def due(table: Table, prompt_id: int) -> Character:
    """The character for whom this person has yet to roll."""
    waiting = [table.character(wait.character or 0) for wait in table.prompt(Call, prompt_id).waits]
    for character in sorted(filter(table.controls, waiting), key=lambda character: not table.plays(character)):
        return character
    raise Refusal(
        tr("This call is not waiting on a character of yours. Use /roll for a roll of your own."), "not-called"
    )


@dataclass(frozen=True, slots=True)
class Answer:
    prompt: int
    character: int

    def _check(self, table: Table) -> Check:
        prompt = table.prompt(Call, self.prompt)
        if self.character in prompt.results:
            raise Refusal(
                tr(
                    "{character} has already rolled for this call. Its card has the result.",
                    character=prompt.called[self.character],
                ),
                "already-rolled",
            )
        return Check(who=ref(self.character), vs=prompt.vs, secret=prompt.secret, danger=prompt.danger)

    def actor(self, table: Table) -> Character:
        return self._check(table).actor(table)

    def title(self, table: Table) -> str:
        return tr("{character} answers the call", character=self.actor(table).name)

    def skills(self, table: Table) -> Sequence[str]:
        return [table.prompt(Call, self.prompt).skill]

    def situation(self, table: Table, request: RollRequest) -> Situation:
        return self._check(table).situation(table, request)

    def preview(self, table: Table, request: RollRequest) -> Preview:
        return self._check(table).preview(table, request.but(skill=self.skills(table)[0]))

    def make(self, move: Move, request: RollRequest) -> None:
        prompt = move.prompt(Call, self.prompt)
        start = len(move.events)
        successes = self._check(move).resolve(
            move, request.but(skill=prompt.skill, label=request.label or prompt.label)
        )
        secret = any(event.secret for event in move.events[start:])
        _record(move, prompt, self.character, "secret" if secret else successes)
