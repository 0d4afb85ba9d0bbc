"""Skill and Trait rolls: alone, contested, cooperative and cumulative."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core import limits, names
from rules.core.campaign import Prompt, Wait
from rules.core.errors import Breach, Refusal
from rules.core.events import Event
from rules.core.model import FreeText, swap
from rules.core.names import Choice
from rules.language.translate import book_name, tr, tr_context, tr_plural
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable, Task
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import CheckEffect
from rules.seventh_sea.effects import points, triggers, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import plans, roll_requests, rolls
from rules.seventh_sea.rolling.plans import Part, Plan, RollRequest
from rules.seventh_sea.rolling.roll_requests import NO_OPTIONS, RollOptions
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp

CONTEST = ("roll:contest",)
_TOGETHER = "roll:together"
_RESISTED_WITH = {
    "Intimidation": ("Etiquette (Courtesy)/Willpower", book_name("resisting Intimidation")),
    "Temptation": ("Etiquette (Courtesy)/Willpower", book_name("resisting Temptation")),
    "Stealth": ("Investigation (Notice)", ""),
    "Sleight of Hand": ("Investigation (Notice)", ""),
    "Sincerity": ("Investigation (Interrogation)", ""),
}


class Call(Prompt):
    """Rolls that people are asked for: by the GM, or as the answer to a contest."""

    tag = "Call"
    lapses = True

    scene: int | None = None
    skill: FreeText
    """In English, as it would be typed."""
    tn: int | None = None
    about: tuple[str, ...] = ()
    secret: bool = False
    label: str = ""
    """What the roll is for, in the GM's words."""
    waiting: tuple[int, ...]
    answered: tuple[str, ...] = ()
    """A line of the card for each roll in `made`."""
    made: tuple[int, ...] = ()
    """The rolls that have answered it."""
    against: Roll | None = None

    @property
    def skill_label(self) -> str:
        return roll_requests.shown(self.skill)

    @property
    def needs(self) -> Iterable[int]:
        opponent = self.against.plan.character if self.against else None
        return (*self.waiting, *(key for key in (opponent, self.scene) if key is not None))

    @property
    def waits(self) -> tuple[Wait, ...]:
        return tuple(Wait(key, tr_context("task", "roll {skill}", skill=self.skill_label)) for key in self.waiting)


class GroupRolled(Event):
    """The outcome of a roll that everyone made together."""

    tag = "GroupRolled"

    failed: tuple[str, ...]
    """The names of those who fell short."""


def able(table: SeaTable, hero: Hero) -> Hero:
    """The hero, unless they are too wounded to roll."""
    if hero.wounds:
        reached = wounds.level(table, hero)
        table.require(
            not reached.out,
            tr("{hero} is {wound_level} and cannot act. Heal them first.", hero=hero.name, wound_level=reached.label),
            Breach("too-wounded", "Wounds", hero.id),
        )
    return hero


def in_contest(request: RollRequest) -> bool:
    return CONTEST[0] in request.tags


def plan(table: SeaTable, hero: Hero, request: RollRequest) -> Plan:
    """Work out a roll, counting its helpers and the least TN of its task."""
    helping = [able(table, table.character(key)) for key in request.helpers if key != hero.id]
    if helping and not request.skill:
        raise Refusal(
            tr("Helpers add their ranks in a skill, and this is a Trait roll. Name a skill."), "helpers-need-a-skill"
        )
    added = (
        Part(tr("{helper} helps", helper=helper.name), flat=lent(table.content, helper, request.skill), kind="help")
        for helper in helping
    )
    rival = [table.character(request.target)] if request.target else []
    request = request.but(
        parts=(*request.parts, *added),
        tags=(*request.tags, *([_TOGETHER] if helping or request.task else [])),
        secret=request.secret or any(each.hidden for each in (hero, *helping, *rival)),
    )
    if request.task:
        if request.secret:
            raise Refusal(
                tr("A task's progress is on the tracker, so it cannot be secret. Roll in the open."), "secret-task"
            )
        request = request.but(tn=_task(table, request).least or None)
    return plans.plan(table, hero, request)


def lent(content: Content, helper: Hero, skill: str) -> int:
    return EffectiveStats(content, helper, [_TOGETHER, f"skill:{skill}"]).rank(skill)


def _task(table: SeaTable, request: RollRequest) -> Task:
    return names.pick(request.task, tasks(table), tr("task"))


def roll_requested(move: SeaMove, hero_id: int, request: RollRequest) -> None:
    hero = able(move, move.must_control(move.character(hero_id)))
    planned, borrowed = plan(move, hero, request), f"skill:{request.skill}"
    # Helping is a helper's part in the roll, so it uses up a rank that was theirs for one roll.
    for helper in map(move.character, request.helpers):
        triggers.lift(move, helper, lambda each: each.effect.once and getattr(each.effect, "stat", "") == borrowed)
    if in_contest(request):
        _contest(move, hero, request, planned)
    elif request.task:
        rolls.make(
            move, planned, RollFollowUp(name="task", text=_task(move, request).name, about=(move.open_scene().id,))
        )
    else:
        rolls.make(move, planned)


def roll(move: SeaMove, who: str, skill: str, options: RollOptions = NO_OPTIONS) -> None:
    hero = move.acting(who)
    roll_requested(move, hero.id, roll_requests.read(move, hero, skill, options))


def must_name_a_skill(needed: object) -> None:
    if needed:
        raise Refusal(tr("Helpers and circumstances go with a skill. Name one in skill:."), "skill-needed")


def together(
    move: SeaMove, skill: str, who: str = "", *, tn: int | None = None, secret: bool = False, label: str = ""
) -> None:
    """Everyone rolls, and all but the most skilled add that one's rank."""
    move.gm_only(tr("Only the GM can roll for a whole group."))
    if tn is None:
        raise Refusal(tr("A roll made together needs its TN. Add tn:."), "tn-needed")
    group = called(move, who)
    secret = secret or any(hero.hidden for hero in group)
    asked = [
        (hero, roll_requests.read(move, hero, skill, RollOptions(tn=tn, secret=secret, tags=(_TOGETHER,), label=label)))
        for hero in group
    ]
    leader, led = max(asked, key=lambda pair: pair[0].skills.get(pair[1].skill, 0))
    lead = (Part(tr("{leader} leads", leader=leader.name), flat=leader.skills.get(led.skill, 0), kind="help"),)
    planned = [
        plans.plan(move, hero, request if hero is leader else request.but(parts=lead)) for hero, request in asked
    ]
    # Even a player who peeks at their own roll must not read that someone hidden leads it.
    with move.in_secret(any(hero.hidden for hero in group)):
        start = len(move.events)
        failed = [each.name for each in planned if not rolls.make(move, each, brief=True).success]
        move.emit(GroupRolled(failed=tuple(failed), secret=secret))
        lead_with_last(move, start)


def called(table: SeaTable, who: str) -> list[Hero]:
    """Those named, or else every hero here who can act."""
    named = [able(table, hero) for hero in table.find_all(who)]
    if heroes := named or [hero for hero in present_heroes(table) if not wounds.is_out(table, hero)]:
        return heroes
    raise Refusal(tr("Every hero here is Out, so none can roll. Heal them first."), "everyone-out")


def lead_with_last(move: SeaMove, start: int) -> None:
    """Move the latest event back to `start`, because a card gives the outcome first."""
    move.events.insert(start, move.events.pop())


def present_heroes(table: SeaTable) -> list[Hero]:
    if heroes := [hero for hero in table.cast(table.open_scene()) if hero.is_players]:
        return heroes
    raise Refusal(tr("No hero is in this scene. Name someone, or have the players use /character create."), "no-heroes")


def present_or_party(table: SeaTable) -> list[Hero]:
    """The heroes in this scene, or between scenes the whole party."""
    return (not table.scene and points.party(table)) or present_heroes(table)


def tasks(table: SeaTable) -> list[Choice[Task]]:
    return [Choice(task.name, task) for task in (table.scene.tasks if table.scene else ())]


def set_task(move: SeaMove, name: str, tn: int, least: int = 0) -> None:
    move.gm_only(tr("Only the GM can set a cumulative task."))
    scene, old = move.open_scene(), names.called(name, tasks(move))
    if old and not tn:
        move.change(scene, tasks=swap(scene.tasks, old, None))
        move.tell(tr("{task} is set aside", task=old.name))
        return
    limits.amount(len(scene.tasks) + (not old), tr("number of tasks in a scene"), most=20)
    task = Task(
        name=limits.name(name), tn=limits.amount(tn, tr("TN")), least=limits.amount(least, tr("minimum"), least=0)
    )
    move.change(scene, tasks=swap(scene.tasks, old, task))
    if least:
        move.tell(tr("{task}: totals add up to {tn}, each at least {least}", task=task.name, tn=tn, least=least))
    else:
        move.tell(tr("{task}: totals add up to {tn}", task=task.name, tn=tn))
    move.tell(tr("Anyone can roll towards it, in place of a TN."))


def _progress(task: Task) -> str:
    if task.progress < task.tn:
        return tr("{task}: {progress} of {tn}", task=task.name, progress=task.progress, tn=task.tn)

    return tr_plural(
        "{task}: {progress} of {tn}, done in {count} roll",
        "{task}: {progress} of {tn}, done in {count} rolls",
        task.rolls,
        task=task.name,
        progress=task.progress,
        tn=task.tn,
    )


def _work(move: SeaMove, made: Roll, then: RollFollowUp, before: Roll | None) -> None:
    def worth(counted: Roll | None) -> int:
        return max(0, counted.total) if counted and counted.success is not False else 0

    scene = move.get(move.game.scene, then.about[0])
    for task in scene.tasks if scene else ():
        if scene and task.name == then.text:
            done = task.but(progress=task.progress + worth(made) - worth(before), rolls=task.rolls + (not before))
            move.change(scene, tasks=swap(scene.tasks, task, None if done.progress >= done.tn else done))
            move.tell(_progress(done), move.character(made.plan.character))


def reply_to(table: SeaTable, hero: Hero, request: RollRequest) -> RollRequest:
    """What the target of a contest rolls."""
    other = table.character(request.target or 0)
    if other.id == hero.id:
        raise Refusal(
            tr("{hero} cannot contest with themselves. Name someone else in against:.", hero=hero.name),
            "same-character",
        )
    usual, about = _RESISTED_WITH.get(
        request.skill, (f"{request.skill}/{request.trait}" if request.skill else request.trait, "")
    )
    reply = roll_requests.named(table.content, able(table, other), request.their_skill or usual)
    return reply.but(tags=CONTEST, target=hero.id, about=(about,) if about else ())


def opposed(
    table: SeaTable, hero: Hero, other: Hero, skill: str, options: RollOptions = NO_OPTIONS
) -> tuple[RollRequest, RollRequest]:
    """The two rolls of a contest."""
    request = roll_requests.read(table, hero, skill, replace(options, tags=CONTEST, target=other.id))
    return request, reply_to(table, hero, request)


def contest(move: SeaMove, who: str, skill: str, against: str, options: RollOptions = NO_OPTIONS) -> None:
    hero = move.acting(who)
    request = roll_requests.read(move, hero, skill, replace(options, tags=CONTEST, target=move.find(against).id))
    roll_requested(move, hero.id, request)


def _contest(move: SeaMove, hero: Hero, request: RollRequest, mine: Plan) -> None:
    other, reply = move.character(request.target or 0), reply_to(move, hero, request).but(secret=mine.secret)
    if other.asked and not mine.secret and (other.is_players or not move.is_gm):
        named, opening = spelled(move.content, other, reply), rolls.make(move, mine)
        scene = move.scene.id if move.scene else None
        move.put(
            Call(**move.asking(), scene=scene, skill=named, about=reply.about, waiting=(other.id,), against=opening)
        )
        return
    with move.in_secret(hero.hidden or other.hidden):
        start = len(move.events)
        rolls.contest(move, mine, plans.plan(move, other, reply))
        lead_with_last(move, start)


def spelled(content: Content, hero: Hero, request: RollRequest) -> str:
    """A roll as `roll_requests.named` reads it back, with its Trait only if that is not the usual one."""
    typed = request.typed(content)
    return typed if roll_requests.named(content, hero, typed).trait == request.trait else f"{typed}/{request.trait}"


def perform_check(effect: CheckEffect, firing: triggers.Firing) -> None:
    move, hero = firing.move, firing.subject(effect)
    request = roll_requests.named(firing.move.content, hero, effect.roll, effect.trait)
    request = request.but(
        tn=firing.value(effect.tn),
        parts=(Part(firing.label, flat=firing.value(effect.flat), kind="feature", entry=firing.id),),
    )
    request = request.but(
        purpose="feature",
        title=tr_context(
            "after a name", "rolls {skill} for {feature}", skill=request.shown(move.content), feature=firing.label
        ),
    )
    parties = (firing.holder.id, *([firing.target.id] if firing.target else []))
    then = RollFollowUp(
        name="check", text=firing.id, shown=firing.name, about=parties, amount=firing.rank, check=effect
    )
    rolls.make(move, plans.plan(move, hero, request), then)


def _checked(move: SeaMove, made: Roll, then: RollFollowUp, before: Roll | None) -> None:
    parties = [hero for key in then.about if (hero := move.get(Hero, key))]
    if then.check is None or len(parties) < len(then.about) or (before and before.success == made.success):
        return
    for hero in parties if before else ():
        triggers.lift(move, hero, lambda lasting: lasting.name == then.text)
    values = {"Raises": made.plan.raises, "margin": abs(made.total - (made.plan.tn or 0))}
    firing = triggers.Firing(
        move, then.text, then.shown or then.text, parties[0], parties[-1], then.amount, values, made.id
    )
    for effect in then.check.success if made.success else then.check.failure:
        triggers.perform(effect, firing)


FOLLOW_UPS = {"task": _work, "check": _checked}
