"""Raising a skill: training, experience, and a learning roll."""

from collections.abc import Iterable

from rules.chronica.character.compels import Personal, answerer
from rules.chronica.character.sheet import HIGHEST_SKILL, Character, Move, Training
from rules.chronica.content.catalogue import Content
from rules.chronica.content.ladder import step_up
from rules.chronica.content.skills import SkillId
from rules.chronica.rolling import pool
from rules.chronica.rolling.pool import Entry
from rules.chronica.rolling.rolls import PoolThrown, throw_pool
from rules.core.campaign import Wait
from rules.core.errors import Breach, Refusal
from rules.core.events import Event
from rules.core.model import Name
from rules.language.translate import book_name, tr, tr_context, tr_name


class Lesson(Personal):
    tag = "Lesson"

    skill: SkillId
    skill_name: Name

    @property
    def waits(self) -> tuple[Wait, ...]:
        return (Wait(self.character, tr_context("task", "roll to learn {skill}", skill=tr_name(self.skill_name))),)


class LearningRolled(Event):
    """How a learning roll came out. The dice follow as their own event."""

    tag = "LearningRolled"

    skill: SkillId
    needed: int
    risen_to: int | None


def describe(content: Content, training: Training) -> str:
    name = content.skill_name(training.skill)
    return (
        tr("{skill} (taught at d{die})", skill=name, die=training.teacher)
        if training.teacher
        else tr("{skill} (self-trained)", skill=name)
    )


def train(move: Move, skill: str, teacher: str = "", character: str = "") -> None:
    content = move.content
    pupil, skill = move.acting(character), content.read_skill(skill)
    die, name = pupil.skill(skill), content.skill_name(skill)
    if die >= HIGHEST_SKILL or not pupil.has(content, skill):
        raise Refusal(
            tr("{pupil}'s {skill} cannot be trained any further. Train another skill.", pupil=pupil.name, skill=name),
            "untrainable",
        )
    master = move.find(teacher) if teacher else None
    if master:
        move.require(
            master.skill(skill) > die,
            tr(
                "{teacher}'s {skill} is no higher than {pupil}'s d{die}. Find a better teacher, or train alone.",
                teacher=master.name,
                skill=name,
                pupil=pupil.name,
                die=die,
            ),
            Breach("teacher-no-better", "Training", pupil.id, skill),
        )
    training = Training(skill=skill, teacher=master.skill(skill) if master else None)
    move.change(pupil, training=training)
    mark = describe(content, training)
    about = [pupil, master] if master else [pupil]
    if master:
        move.tell(
            tr(
                "{pupil} trains {skill} with {teacher} for four hours",
                pupil=pupil.name,
                skill=name,
                teacher=master.name,
            ),
            *about,
        )
    else:
        move.tell(tr("{pupil} trains {skill} alone for four hours", pupil=pupil.name, skill=name), *about)
    move.tell(
        tr("In training: {skill}. Use it with something at stake, and a learning roll follows the scene.", skill=mark),
        *about,
    )
    if pupil.training and pupil.training.skill != skill:
        move.tell(tr("This replaces the mark on {skill}.", skill=content.skill_name(pupil.training.skill)), *about)


def offer_lessons(move: Move, characters: Iterable[Character]) -> None:
    """One learning roll for the scene, however often the skill was used and however it went."""
    for pupil in characters:
        if (training := pupil.training) and training.used and not pupil.hidden:
            move.change(pupil, training=training.but(used=False))
            move.put(
                Lesson(
                    **move.asking(),
                    character=pupil.id,
                    name=pupil.name,
                    skill=training.skill,
                    skill_name=move.content.english_name(training.skill),
                )
            )


def learn(move: Move, prompt_id: int) -> None:
    lesson = move.prompt(Lesson, prompt_id)
    pupil, skill = answerer(move, lesson), lesson.skill
    training, die = pupil.training, pupil.skill(skill)
    with move.answering(lesson):
        if training is None or training.skill != skill or die >= HIGHEST_SKILL:
            move.tell(
                tr("{skill} is no longer in training, so there is no roll", skill=tr_name(lesson.skill_name)), pupil
            )
            return
        entries = [
            Entry(lesson.skill_name, die),
            *([Entry(book_name("teacher"), training.teacher)] if training.teacher else []),
        ]
        roll = throw_pool(move, pupil, pool.gather(entries), skill)
        risen_to = step_up(die) if roll.primary >= die else None
        if risen_to:
            move.put(pupil.with_skills({skill: risen_to}).but(training=None))
        move.emit(LearningRolled(character=pupil.id, skill=skill, needed=die, risen_to=risen_to), pupil)
        move.emit(PoolThrown(character=pupil.id, roll=roll))


def skip(move: Move, prompt_id: int) -> None:
    """Practice is not experience, and whether anything was at stake is for the table to judge."""
    lesson = move.prompt(Lesson, prompt_id)
    with move.answering(lesson):
        move.tell(tr("Nothing was at stake, so there is no roll"), answerer(move, lesson))
