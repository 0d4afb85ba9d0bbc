"""A roll on a card: its outcome, its dice, and whatever worked against it."""

from collections.abc import Iterator

from bot.cards import text
from bot.cards.card import Card
from bot.cards.dice import DiceLine, Face
from bot.cards.events import byline
from rules.language.translate import headed, tr, tr_name
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.roll_and_keep import NEVER, Chain, Throw, was_rerolled, worth
from rules.seventh_sea.effects.amount_dice import AmountThrown
from rules.seventh_sea.rolling.plans import Plan, raises_text
from rules.seventh_sea.rolling.rolls import Roll, Rolled
from rules.seventh_sea.sorcery.sorte import CAREFUL
from rules.seventh_sea.wording.rolls import rethrown

_TOPICS = {"check": "Skill rolls", "sorcery": "Sorcery", "naval": "Ships"}


def _kept_faces(chain: Chain) -> Iterator[Face]:
    if was_rerolled(chain):
        yield Face(10, 1, "dropped")
    *exploded, last = chain[was_rerolled(chain) :]
    yield from (Face(10, number, "exploded") for number in exploded)
    yield Face(10, last)


def faces(throw: Throw) -> list[Face]:
    """The kept dice first, each followed by the throws that its explosions added."""
    kept = (face for chain in throw.kept for face in _kept_faces(chain))
    return [*kept, *(Face(10, number, "dropped") for chain in throw.dropped for number in chain)]


def outcome(roll: Roll) -> str:
    total, tn = roll.total, roll.plan.tn
    if roll.success is None:
        return tr("Total {total}", total=total)
    return (
        tr("Success: {total} against {tn}", total=total, tn=tn)
        if roll.success
        else tr("Failure: {total} against {tn}", total=total, tn=tn)
    )


def pool_text(content: Content, plan: Plan) -> str:
    """What is rolled, such as `Athletics 5k3, 1 Raise`."""
    rolled = f"{content.skill_name(plan.skill) or tr_name(plan.trait)} {plan.pool}".strip()
    return f"{rolled}, {raises_text(plan.raises)}" if plan.raises else rolled


def in_words(content: Content, roll: Roll) -> str:
    """The quiet line that says what the dice show."""
    kept = ", ".join(str(worth(chain)) for chain in roll.throw.kept)
    pool = pool_text(content, roll.plan)
    return text.quiet(tr("{pool} · kept {dice}", pool=pool, dice=kept) if kept else pool)


def surprises(roll: Roll) -> list[str]:
    """What a player who knows their own pool would not have expected, in one line or none."""
    plan, said = roll.plan, []
    for part in plan.parts:
        if min(part.rolled, part.kept, part.flat) < 0:
            said.append(f"{part.label} {part.dice}")
        if part.tn > 0 and part.kind != "raises":
            said.append(tr("{cause} {penalty:+} TN", cause=part.label, penalty=part.tn))
    said += (f"{why} {amount:+}" for why, amount in roll.throw.extras)
    if plan.explode_on == NEVER and any(chain[-1] == 10 for chain in roll.throw.kept):
        said.append(tr("No die explodes twice") if CAREFUL in plan.watched else tr("Tens do not explode"))
    if plan.lowest:
        said.append(tr("Lowest dice kept"))
    if roll.throw.real:
        said.append(tr("Real dice, typed in"))
    return [" · ".join(said)] if said else []


def _remarks(event: Rolled) -> list[str]:
    return [*surprises(event.roll), *([rethrown(event.rethrow, dice=False)] if event.rethrow else [])]


def roll_card(table: SeaTable, event: Rolled) -> Card:
    """A roll that its card is about."""
    roll, plan = event.roll, event.roll.plan
    purpose = plan.label or ("" if plan.purpose == "check" and plan.trait else plan.title)
    if plan.label and plan.purpose in ("sorcery", "naval"):
        # The pool does not name the power or the ship's Trait, as it does a skill.
        purpose = f"{plan.title} · {plan.label}"
    return Card(
        outcome(roll),
        [DiceLine(faces(roll.throw)), in_words(table.content, roll), *_remarks(event)],
        byline=byline(table, plan.character, plan.name, purpose),
        details=True,
        topic=_TOPICS.get(plan.purpose, ""),
    )


def roll_lines(table: SeaTable, event: Rolled) -> list[str]:
    """A roll among other things on a card. One of many has only its dice and its outcome."""
    roll, plan = event.roll, event.roll.plan
    result = str(roll.total) if roll.success is None else outcome(roll)
    heading = text.join(text.bold(plan.name), " ", plan.title, " · ", result)
    words = in_words(table.content, roll)
    if event.brief:
        return [heading, DiceLine(faces(roll.throw)), *_remarks(event)]
    return [heading, DiceLine(faces(roll.throw)), words, *_remarks(event)]


def amount_line(event: AmountThrown) -> str:
    """Dice that were thrown for a number, such as the Wounds of a fall."""
    total = max(0, event.throw.total)
    caption = headed(f"{event.source}, {event.pool}", total) if event.source else headed(event.pool, total)
    return DiceLine(faces(event.throw), caption)
