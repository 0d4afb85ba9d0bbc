"""The heroes' own part in a fight at sea. Each rolls on the Battle Table, and the GM reads the row."""

from collections.abc import Sequence

from rules.core import limits
from rules.core.errors import Refusal
from rules.core.model import Model, swap
from rules.language.translate import tr, tr_context, tr_name
from rules.seventh_sea.adventuring import reputation
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable, on_log
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.roll_and_keep import Pool
from rules.seventh_sea.effects import amount_dice, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.naval import battle_rows
from rules.seventh_sea.naval.battle_rows import Cell, Level, Status
from rules.seventh_sea.naval.engagements import Awaited, Decision, Engagement, close_rolls
from rules.seventh_sea.naval.events import BattleTableRead
from rules.seventh_sea.rolling import checks, rolls
from rules.seventh_sea.rolling.plans import Part, Plan
from rules.seventh_sea.rolling.rolls import Roll, RollFollowUp

FOLLOW_UP = "battle table"


class Exploit(Model):
    """One hero's turn on the Battle Table."""

    hero: int
    force: int
    """The ship or fleet that a triumph helps."""
    level: Level | None = None
    total: int = 0
    judged: bool = False
    triumph: bool = False


class SeaFight(Engagement):
    """A naval combat or a fleet battle, with the heroes' part in it."""

    exploits: tuple[Exploit, ...] = ()
    """Empty until the heroes' stage."""

    @property
    def heroes_act(self) -> bool:
        raise NotImplementedError

    @property
    def softened(self) -> bool:
        """Between a few ships, a die of Wounds is one Wound and Reputation gains are 1 less."""
        return False

    def triumphs(self, force: int) -> int:
        return sum(exploit.triumph for exploit in self.exploits if exploit.force == force)

    @property
    def heroes_awaited(self) -> tuple[Awaited, ...]:
        awaited = [Awaited(each.hero, Decision.ENGAGEMENT) for each in self.exploits if not each.level]
        if any(each.level and not each.judged for each in self.exploits):
            awaited.append(Awaited(None, Decision.BATTLE_TABLE))
        elif all(each.judged for each in self.exploits):
            awaited.append(Awaited(None, Decision.GO_ON))
        return tuple(awaited)


def able_heroes(table: SeaTable) -> list[Hero]:
    return [hero for hero in table.cast() if hero.is_players and not hero.away and not wounds.level(table, hero).out]


def sea_and_battle(content: Content, hero: Hero) -> list[Part]:
    stats = EffectiveStats(content, hero)
    return [
        Part(tr_context("one of the dice", "die"), 1, 1),
        Part(tr_name("Sea"), flat=stats.trait("Sea"), kind="trait", entry="Sea"),
        Part(content.skill_name("Battle"), flat=stats.rank("Battle"), kind="skill", entry="Battle"),
    ]


def _open(table: SeaTable, key: int) -> SeaFight:
    fight = table.campaign.record(key)
    if not (isinstance(fight, SeaFight) and fight.heroes_act):
        raise Refusal(
            tr("The heroes' stage of that round is over, or has not come. Use the card as it now stands."),
            "not-the-heroes-stage",
        )
    return fight


def _choose(table: SeaTable, exploits: Sequence[Exploit], hero_id: int | None) -> Exploit:
    """The one named, or else this person's own. The GM answers for the first."""
    for exploit in sorted(exploits, key=lambda each: not table.plays(table.character(each.hero))):
        if hero_id in (None, exploit.hero) and table.controls(table.character(exploit.hero)):
            return exploit
    raise Refusal(
        tr("The Battle Table is not waiting on you for that hero. /todo lists what is."), "not-waiting-on-you"
    )


def engage(move: SeaMove, key: int, level: Level, hero_id: int | None = None) -> None:
    fight = _open(move, key)
    exploit = _choose(move, [each for each in fight.exploits if not each.level], hero_id)
    hero = checks.able(move, move.character(exploit.hero))
    move.change(fight, exploits=swap(fight.exploits, exploit, exploit.but(level=level)))
    parts = sea_and_battle(move.content, hero)
    plan = Plan(
        character=hero.id,
        name=hero.name,
        purpose="naval",
        title=tr_context("after a name", "on the Battle Table, {engagement}", engagement=battle_rows.LEVELS[level]()),
        pool=Pool(rolled=1, kept=1, flat=sum(each.flat for each in parts)),
        parts=tuple(parts),
        notes=(tr("Tactician: may be read 5 higher or lower"),) if hero.has("Tactician") else (),
    )
    with on_log(move, key):
        rolls.make(move, plan, RollFollowUp(name=FOLLOW_UP, card=key), brief=True)
    move.game.carry_on(move)


def _rolled(move: SeaMove, roll: Roll, then: RollFollowUp, before: Roll | None) -> None:
    fight = _open(move, then.card or 0)
    exploits = (each.but(total=roll.total) if each.hero == roll.plan.character else each for each in fight.exploits)
    move.change(fight, exploits=tuple(exploits))


def unread(table: SeaTable, key: int, hero_id: int) -> tuple[SeaFight, Exploit]:
    table.gm_only(tr("Only the GM can read the Battle Table."))
    fight = _open(table, key)
    return fight, _choose(table, [each for each in fight.exploits if each.level and not each.judged], hero_id)


def judge(
    move: SeaMove, key: int, hero_id: int, *, dice: int = 0, reputation_points: int = 0, triumph: bool = False
) -> None:
    """Apply the row as it is printed in the Battle Table: its dice of Wounds and its points of Reputation."""
    fight, exploit = unread(move, key, hero_id)
    limits.amount(dice, tr("number of Wound dice"), least=0, most=10)
    limits.amount(reputation_points, tr_name("Reputation"), least=0, most=100)
    hero = move.character(hero_id)
    move.change(fight, exploits=swap(fight.exploits, exploit, exploit.but(judged=True, triumph=triumph)))
    rolls.close_all(move, hero.id, FOLLOW_UP)
    with on_log(move, key):
        move.emit(BattleTableRead(character=hero.id, name=hero.name, triumph=triumph), hero)
        if dice and not fight.softened:
            dice = amount_dice.throw(move, hero, Pool(rolled=dice, kept=dice), "battle table")
        if dice:
            wounds.suffer(move, hero, dice)
        gain = max(0, reputation_points - fight.softened)
        if gain and (modest := EffectiveStats(move.content, hero).flag("half Reputation")):
            reputation.shift(move, hero, "Reputation", gain // 2, tr("the battle, halved by {feature}", feature=modest))
        elif gain:
            reputation.shift(move, hero, "Reputation", gain, tr("the battle"))
    move.game.carry_on(move)


def look_up(table: SeaTable, key: int, hero_id: int, status: Status) -> Cell:
    """What a hero's roll comes to, if that is how the battle stands for their side."""
    _, exploit = unread(table, key, hero_id)
    assert exploit.level
    return battle_rows.cell(exploit.total, exploit.level, status)


def read_row(
    move: SeaMove, key: int, hero_id: int, status: Status, *, dice: int | None, points: int | None, triumph: bool
) -> None:
    """Apply the table's own figures, but for any that the GM gives."""
    printed = look_up(move, key, hero_id, status)
    if (dice := printed.dice if dice is None else dice) is None:
        raise Refusal(tr("The sources differ on the dice of Wounds in that row. Enter them."), "dice-disputed")
    points = printed.reputation if points is None else points
    judge(move, key, hero_id, dice=dice, reputation_points=points, triumph=triumph)


def close(move: SeaMove, fight: SeaFight) -> None:
    close_rolls(move, fight, [FOLLOW_UP])


def drop_the_absent(move: SeaMove, fight: SeaFight) -> None:
    """Stop waiting for heroes who have left or are away."""
    present = {hero.id for hero in able_heroes(move)}
    kept = (each for each in fight.exploits if each.hero in present or (each.level and move.get(Hero, each.hero)))
    move.change(fight, exploits=tuple(kept))


FOLLOW_UPS = {FOLLOW_UP: _rolled}
