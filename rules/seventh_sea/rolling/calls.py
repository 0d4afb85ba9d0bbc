"""The GM's calls for a roll, and answering a call or a contest."""

from rules.core.errors import Refusal
from rules.core.model import swap
from rules.dice.labels import read_label
from rules.language.translate import headed, tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.rolling import plans, roll_requests, rolls
from rules.seventh_sea.rolling.checks import CONTEST, Call, able, called, lead_with_last, spelled
from rules.seventh_sea.rolling.plans import Plan, RollRequest
from rules.seventh_sea.rolling.rolls import Roll


def call(
    move: SeaMove, skill: str, who: str = "", *, tn: int | None = None, secret: bool = False, label: str = ""
) -> None:
    move.gm_only(tr("Only the GM can call for a roll."))
    heroes = called(move, who)
    if any(hero.hidden for hero in heroes):
        raise Refusal(
            tr("A call is public, so it would give away someone hidden. Use /roll as: for them."), "call-reveals-hidden"
        )
    # Read for every sheet, so that nobody is called to a roll that theirs cannot make sense of.
    request, *_ = [roll_requests.named(move.content, hero, skill) for hero in heroes]
    named, waiting = spelled(move.content, heroes[0], request), tuple(hero.id for hero in heroes)
    scene = move.scene.id if move.scene else None
    move.put(
        Call(
            **move.asking(),
            scene=scene,
            skill=named,
            tn=roll_requests.checked_tn(tn),
            secret=secret,
            label=read_label(label),
            waiting=waiting,
        )
    )
    answer_for_the_absent(move)


def called_request(content: Content, hero: Hero, asked: Call) -> RollRequest:
    request = roll_requests.named(content, hero, asked.skill).but(
        tn=asked.tn, about=asked.about, secret=asked.secret, label=asked.label
    )
    return request.but(tags=CONTEST, target=asked.against.plan.character) if asked.against else request


def answerer(table: SeaTable, asked: Call) -> Hero:
    """The presser's own character among those waited for. The GM answers for the first."""
    waiting = [table.character(key) for key in asked.waiting]
    own = [hero for hero in waiting if table.plays(hero)] or (waiting if table.is_gm else [])
    if not own:
        raise Refusal(tr("This roll is not waiting on you. /todo lists what is."), "not-waiting-on-you")
    return own[0]


def answer(move: SeaMove, call_id: int, hero_id: int | None = None, request: RollRequest | None = None) -> None:
    asked = move.prompt(Call, call_id)
    hero = move.must_control(move.character(hero_id)) if hero_id else answerer(move, asked)
    if hero.id not in asked.waiting:
        raise Refusal(
            tr("{hero} has already rolled for that. /todo lists what still waits on you.", hero=hero.name),
            "already-rolled",
        )
    _answer(move, asked, plans.plan(move, able(move, hero), request or called_request(move.content, hero, asked)))


def _result(made: Roll) -> str:
    plan = made.plan
    if plan.secret:
        return tr("{hero}: rolled", hero=plan.name)
    total = str(made.total) if plan.tn == plan.base_tn else tr("{total} against TN {tn}", total=made.total, tn=plan.tn)
    outcome = "" if made.success is None else tr("Success") if made.success else tr("Failure")
    return headed(plan.name, ", ".join(filter(None, (outcome, total))))


def restate(move: SeaMove, before: Roll, after: Roll) -> None:
    """Keep the calls that are still open in step with a roll that was thrown again."""
    for asked in move.all(Call):
        if asked.against and asked.against.id == before.id:
            move.change(asked, against=after)
        elif before.id in asked.made:
            at = asked.made.index(before.id)
            answered = (*asked.answered[:at], _result(after), *asked.answered[at + 1 :])
            move.change(asked, answered=answered, made=swap(asked.made, before.id, after.id))


def _answer(move: SeaMove, asked: Call, planned: Plan) -> Roll:
    start = len(move.events)
    made = rolls.make(move, planned)
    if asked.against:
        rolls.oppose(move, asked.against, made)
        lead_with_last(move, start)
    asked = move.fresh(asked)
    waiting = swap(asked.waiting, planned.character, None)
    asked = move.change(asked, waiting=waiting, answered=(*asked.answered, _result(made)), made=(*asked.made, made.id))
    if not waiting:
        with move.answering(asked):
            move.tell(tr("Everyone has rolled."))
    return made


def _answer_all(move: SeaMove, asked: Call, *, only_absent: bool) -> None:
    start = len(move.events)
    heroes = [hero for hero in map(move.character, asked.waiting) if not (only_absent and hero.asked)]
    made = [_answer(move, asked, plans.plan(move, hero, called_request(move.content, hero, asked))) for hero in heroes]
    if len(made) > 1 and not any(each.plan.secret for each in made):
        move.tell("; ".join(map(_result, made)))
        lead_with_last(move, start)


def resolve(move: SeaMove, call_id: int) -> None:
    move.gm_only(tr("Only the GM can roll for everyone who is left."))
    _answer_all(move, move.prompt(Call, call_id), only_absent=False)


def close(move: SeaMove, call_id: int) -> None:
    move.gm_only(tr("Only the GM can close a call."))
    with move.answering(move.prompt(Call, call_id)):
        move.tell(tr("Closed by the GM."))


def answer_for_the_absent(move: SeaMove) -> None:
    for asked in move.all(Call):
        if asked.channel in (move.actor.channel, move.place):
            _answer_all(move, asked, only_absent=True)
