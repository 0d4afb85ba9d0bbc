"""Counting Soul Points and Drama Points."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal

from rules.core.errors import Breach, Forbidden
from rules.core.events import TokenMoved
from rules.core.model import swap
from rules.language.translate import tr
from rules.seventh_sea.character.sheet import MOST, Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_fight, change_options, table_options
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Lasting
from rules.seventh_sea.effects.effective_stats import EffectiveStats, entry_of


class Reason(StrEnum):
    """Why Drama, Soul or money moved. The values are stored."""

    GIVEN = "given"
    TAKEN_BACK = "taken-back"
    SET = "set"
    SPENT = "spent"
    FEATURE = "feature"
    """The price or the gift of a technique, a power or an Arcanum, which is named as the source."""
    RETURNED = "returned"
    OVERTAKEN = "overtaken"
    """Returned, because the roll that it was to reroll no longer stands."""
    BID = "bid"
    REROLL = "reroll"
    FROM_REROLL = "from-reroll"
    TEMPTED = "tempted"
    """Spent to set off a Hubris or a Flaw. The source says which."""
    BOUGHT_OFF = "bought-off"
    EXTRA_DICE = "extra-dice"
    BORROWED_SKILL = "borrowed-skill"
    DUTY = "duty"
    ACTED_WHILE_DOWN = "acted-while-down"
    CANCELLED_WOUNDS = "cancelled-wounds"
    CATCH = "catch"
    BROKEN_GESA = "broken-gesa"
    REST = "rest"
    DEVOTION = "devotion"
    SERMON = "sermon"
    PURCHASE = "purchase"
    PAID = "paid"
    """To the character who is named as the source."""
    RECEIVED = "received"
    """From the character who is named as the source."""


class PointsMoved(TokenMoved):
    """A change to a count of Drama, Soul or coins. With no character, it is the GM's."""

    tag = "PointsMoved"

    reason: Reason
    source: str = ""
    """The feature or the character that the reason concerns, as it was shown."""
    against: str = ""
    """The Unlucky hero on whom alone these points of the GM's can be spent."""

    @property
    def counted_as(self) -> str:
        return "Drama" if self.against else self.token

    @property
    def counts_towards(self) -> Literal["earned", "spent"] | None:
        if self.reason is Reason.SET:
            return None
        if self.reason in (Reason.RETURNED, Reason.OVERTAKEN):
            return "spent"
        return "earned" if self.change > 0 or self.reason is Reason.TAKEN_BACK else "spent"


def party(table: SeaTable) -> list[Hero]:
    """The hero that each player is playing."""
    return [hero for seat in table.campaign.seats.values() if (hero := table.active(seat))]


def gm_allowance(content: Content, heroes: Iterable[Hero]) -> int:
    ranks = [EffectiveStats(content, hero).insight_rank for hero in heroes]
    return max(ranks, default=0) + len(ranks)


def gm_drama(table: SeaTable) -> int:
    stored = table_options(table).drama
    return gm_allowance(table.content, party(table)) if stored is None else stored


def drama_of(table: SeaTable, hero: Hero, against: Hero | None = None) -> int:
    """What a character can spend. The GM's characters draw on the GM's pool."""
    shared = hero.drama if hero.is_players else gm_drama(table) + (against.unlucky if against else 0)
    return shared + hero.fight.drama + len(_earmarked(hero, against))


def _earmarked(hero: Hero, against: Hero | None) -> list[Lasting]:
    """Points that can be spent only against one foe."""
    return [
        each
        for each in hero.lasting
        if against and each.against == against.id and getattr(each.effect, "stat", "") == "Drama against"
    ]


def move_gm_drama(move: SeaMove, change: int, reason: Reason, source: str = "") -> None:
    before = gm_drama(move)
    after = max(0, min(MOST, before + change))
    change_options(move, drama=after)
    move.emit(
        PointsMoved(name=tr("GM"), token="Drama", change=after - before, after=after, reason=reason, source=source)
    )


def move_drama(
    move: SeaMove, hero: Hero, change: int, reason: Reason, source: str = "", *, for_skirmish: bool = False
) -> None:
    """Points that would be lost at the end of the skirmish are spent first."""
    hero = move.fresh(hero)
    passing = change if for_skirmish else max(min(change, 0), -hero.fight.drama)
    if not hero.is_players and passing != change:
        change_fight(move, hero, drama=hero.fight.drama + passing)
        move_gm_drama(move, change - passing, reason, source)
        return
    kept = max(0, min(MOST, hero.drama + change - passing))
    moved = move.change(hero, drama=kept, fight=hero.fight.but(drama=hero.fight.drama + passing))
    change, after = kept - hero.drama + passing, moved.fight.drama + (kept if hero.is_players else 0)
    move.emit(
        PointsMoved(
            character=hero.id, name=hero.name, token="Drama", change=change, after=after, reason=reason, source=source
        ),
        hero,
    )


def spend_gm_drama(
    move: SeaMove, reason: Reason, source: str = "", *, amount: int = 1, against: Hero | None = None
) -> None:
    """An Unlucky hero's points go first, since they can be used on nobody else."""
    against = move.fresh(against) if against else None
    unlucky = min(amount, against.unlucky) if against else 0
    have = gm_drama(move) + unlucky
    move.require(
        have >= amount,
        tr(
            "The GM has {have} Drama, and this costs {amount}. Each reroll by a hero earns one.",
            have=have,
            amount=amount,
        ),
        Breach("gm-lacks-drama", "Drama Points"),
    )
    if against and unlucky:
        left = move.change(against, unlucky=against.unlucky - unlucky).unlucky
        move.emit(
            PointsMoved(
                name=tr("GM"),
                token=tr("Drama against {hero}", hero=against.name),
                against=against.name,
                change=-unlucky,
                after=left,
                reason=reason,
                source=source,
            )
        )
    if amount > unlucky:
        move_gm_drama(move, unlucky - amount, reason, source)


def _faced(move: SeaMove, hero: Hero, against: Hero | None) -> list[Hero]:
    """Whom a Drama Point is spent against. Aimed at nobody in a skirmish, that is every foe who still stands."""
    if against or not hero.fight.round:
        return [against] if against else []
    foes = (other for other in move.cast() if other.is_players != hero.is_players and not other.hidden)
    return [foe for foe in foes if foe.fight.round and not move.game.hooks.is_out(move, foe)]


def spend_drama(
    move: SeaMove, hero: Hero, reason: Reason, source: str = "", *, amount: int = 1, against: Hero | None = None
) -> None:
    hero = move.fresh(hero)
    faced = (EffectiveStats(move.content, hero, foe=foe) for foe in (None, *_faced(move, hero, against)))
    if barred := next(filter(None, (stats.flagged_by("no Drama") for stats in faced)), None):
        breach = Breach("drama-barred", "Drama Points", hero.id, entry_of(barred.id))
        move.forbid(
            Forbidden(
                tr(
                    "{feature} keeps {hero} from spending Drama. Go on without it.",
                    feature=barred.label,
                    hero=hero.name,
                ),
                breach,
            )
        )
    for point in _earmarked(hero, against)[:amount]:
        hero, amount = move.change(hero, lasting=swap(hero.lasting, point, None)), amount - 1
        move.tell(tr("{hero} spends the Drama Point from {feature}", hero=hero.name, feature=point.label), hero)
    if not amount:
        return
    if not hero.is_players and hero.fight.drama < amount:
        spend_gm_drama(move, reason, source, amount=amount - hero.fight.drama, against=against)
        if hero.fight.drama:
            move_drama(move, hero, -hero.fight.drama, reason, source)
        return
    have = drama_of(move, hero)
    move.require(
        have >= amount,
        tr(
            "{hero} has {have} Drama, and this costs {amount}. Earn more by dramatic play.",
            hero=hero.name,
            have=have,
            amount=amount,
        ),
        Breach("not-enough-drama", "Drama Points", hero.id),
    )
    move_drama(move, hero, -amount, reason, source)


def move_soul(move: SeaMove, hero: Hero, change: int, reason: Reason, source: str = "") -> None:
    stats = EffectiveStats(move.content, move.fresh(hero))
    after = max(0, min(stats.soul_most, stats.soul + change))
    move.change(hero, soul_spent=stats.soul_most - after)
    moved = PointsMoved(
        character=hero.id,
        name=hero.name,
        token="Soul",
        change=after - stats.soul,
        after=after,
        reason=reason,
        source=source,
    )
    move.emit(moved, hero)


def soul_bar(stats: EffectiveStats, *, amount: int = 1, technique: bool = False) -> Forbidden | None:
    """Why Soul cannot be spent now, if anything. Techniques are outside the limit of one point a round."""
    hero = stats.hero
    if stats.soul < amount:
        return Forbidden(
            tr("{hero} has {soul} Soul, and this costs {amount}.", hero=hero.name, soul=stats.soul, amount=amount),
            Breach("not-enough-soul", "Soul Points", hero.id),
            advice=tr("Rest, or try /sea devotion."),
        )
    if technique:
        return None
    if barred := stats.flagged_by("no Soul"):
        return Forbidden(
            tr("{feature} keeps {hero} from spending Soul on this.", feature=barred.label, hero=hero.name),
            Breach("soul-barred", "Soul Points", hero.id, entry_of(barred.id)),
            advice=tr("Go on without it."),
        )
    if hero.fight.soul_spent:
        return Forbidden(
            tr("{hero} has spent a Soul Point this round, and the limit is one.", hero=hero.name),
            Breach("soul-spent-this-round", "Soul Points", hero.id),
            advice=tr("Wait for the next round."),
        )
    return None


def spend_soul(
    move: SeaMove,
    hero: Hero,
    reason: Reason,
    source: str = "",
    *,
    amount: int = 1,
    technique: bool = False,
    tags: Iterable[str] = (),
) -> None:
    hero = move.fresh(hero)
    bar = soul_bar(EffectiveStats(move.content, hero, tags), amount=amount, technique=technique)
    if bar:
        move.forbid(bar)
    move_soul(move, hero, -amount, reason, source)
    if hero.fight.round and not technique:
        change_fight(move, hero, soul_spent=True)
