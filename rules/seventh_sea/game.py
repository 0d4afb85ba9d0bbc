"""Legend of the 7th Sea, as the shared rules see it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rules.campaigns import wording as shared_wording
from rules.campaigns.approvals import Unusual, setting_for
from rules.chronicle.telling import Telling
from rules.core.campaign import Actor, Campaign, EndedScene
from rules.core.errors import WrongField
from rules.core.events import Event
from rules.core.game import R
from rules.core.model import Record
from rules.core.narration import Wording
from rules.core.table import NOBODY, Table
from rules.dice.expressions import ParsedRoll
from rules.dice.sums import Formula, Result
from rules.dice.wording import Description
from rules.house import events as setting_events
from rules.house.editing import with_example
from rules.language.translate import BookWord, Message, book_name, tr
from rules.seventh_sea import story
from rules.seventh_sea.adventuring import conditions, drama, recovery, reputation
from rules.seventh_sea.arcana import arcana_handlers, hubrises
from rules.seventh_sea.character import validation
from rules.seventh_sea.character.goods import PartyStore
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import Logged, SeaMove, SeaScene, SeaTable, TableOptions, change_options
from rules.seventh_sea.content.book import BOOK
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import (
    BlowEffect,
    CheckEffect,
    ConditionEffect,
    NoteEffect,
    PoolEffect,
    WoundsEffect,
)
from rules.seventh_sea.content.traits import RINGS
from rules.seventh_sea.creation import (
    drafts,
    portability,
    sheet_entry,
)
from rules.seventh_sea.deadlines import WAIT_RULES
from rules.seventh_sea.effects import (
    defences,
    house_rules,
    points,
    triggers,
    wounds,
)
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.points import Reason
from rules.seventh_sea.game_odds import SeaOdds
from rules.seventh_sea.hooks import Hooks
from rules.seventh_sea.house import playable, setting, unusual
from rules.seventh_sea.naval import attacks as ship_attacks
from rules.seventh_sea.naval import battle_table, battles, rounds
from rules.seventh_sea.naval import lifecycle as naval
from rules.seventh_sea.naval.blanks import NavalRules
from rules.seventh_sea.naval.combat import NavalCombat
from rules.seventh_sea.naval.fleet_battle import FleetBattle
from rules.seventh_sea.naval.fleets import Fleet
from rules.seventh_sea.naval.ships import Ship
from rules.seventh_sea.reference import book_words, index
from rules.seventh_sea.rolling import (
    calls,
    checks,
    notation,
    rolls,
)
from rules.seventh_sea.skirmish import (
    answers,
    exchanges,
    grapples,
    holds,
    initiative,
    powers,
    stances,
    techniques,
    turns,
)
from rules.seventh_sea.skirmish import lifecycle as skirmish
from rules.seventh_sea.sorcery import casting, druidism, glamour, porte, rogers, rune_gifts, runes, sorte, workings
from rules.seventh_sea.sorcery import lifecycle as sorcery
from rules.seventh_sea.statistics import SeaStatistics
from rules.seventh_sea.undoing import SeaUndo
from rules.seventh_sea.wording import advancement as advancement_wording
from rules.seventh_sea.wording import arcana as arcana_wording
from rules.seventh_sea.wording import attacks as attack_wording
from rules.seventh_sea.wording import free_rolls
from rules.seventh_sea.wording import health as health_wording
from rules.seventh_sea.wording import house as house_wording
from rules.seventh_sea.wording import naval as naval_wording
from rules.seventh_sea.wording import points as points_wording
from rules.seventh_sea.wording import rolls as roll_wording
from rules.seventh_sea.wording import skirmishes as skirmish_wording
from rules.seventh_sea.wording import sorcery as sorcery_wording
from rules.seventh_sea.wording import workings as workings_wording

_FRESH = Message("{hero}: Drama {drama}")
_FRESH_AND_UNLUCKY = Message("{hero}: Drama {drama}; the GM has {unlucky} against them")
_CONTESTS = {**grapples.CONTESTS, **holds.CONTESTS}
HOOKS = Hooks(
    on_throw=(glamour.double_dice, sorte.add_fate_dice),
    # A rune earns its dice from a roll before that roll counts off the rune's last round.
    on_roll=(rune_gifts.earn_dice_to_share, arcana_handlers.count_regal_roll, workings.count_roll),
    on_wounds=(druidism.spare_by_gesa, glamour.use_green_ward),
    on_expiry=(workings.end_with_spans,),
    is_out=wounds.is_out,
    catches=(glamour.snatch_missile, porte.catch_missile),
    effects={
        NoteEffect: triggers.perform_note,
        WoundsEffect: wounds.perform_wounds,
        CheckEffect: checks.perform_check,
        ConditionEffect: conditions.perform_condition,
        PoolEffect: powers.perform_pool,
        BlowEffect: techniques.perform_blow,
    },
    follow_ups={
        **checks.FOLLOW_UPS,
        **conditions.FOLLOW_UPS,
        **recovery.FOLLOW_UPS,
        **reputation.FOLLOW_UPS,
        **answers.FOLLOW_UPS,
        **grapples.FOLLOW_UPS,
        **initiative.FOLLOW_UPS,
        **stances.FOLLOW_UPS,
        **ship_attacks.FOLLOW_UPS,
        **battle_table.FOLLOW_UPS,
        **battles.FOLLOW_UPS,
        **rounds.FOLLOW_UPS,
        **casting.FOLLOW_UPS,
        **arcana_handlers.FOLLOW_UPS,
        **dict.fromkeys(_CONTESTS, rolls.nothing_follows),
    },
    contests=_CONTESTS,
    bid_outcomes={**drama.BID_OUTCOMES, **hubrises.BID_OUTCOMES},
    endings={**druidism.ENDINGS, **glamour.ENDINGS, **runes.ENDINGS},
    taking_back=rogers.TAKING_BACK,
)


class EndedSeaScene(EndedScene):
    scene: SeaScene


class SeventhSea:
    key = "seventh-sea"
    title = "Legend of the 7th Sea"
    token = book_name("Drama Point")
    distance = Message("{count} foot", "{count} feet")
    character = Hero
    scene = SeaScene
    records: Sequence[type[Record]] = (
        TableOptions,
        house_rules.HouseRule,
        checks.Call,
        drafts.Draft,
        drama.Bid,
        sheet_entry.Template,
        rolls.Recent,
        exchanges.Exchange,
        exchanges.GangAttack,
        turns.Turn,
        Fleet,
        FleetBattle,
        NavalCombat,
        NavalRules,
        PartyStore,
        Ship,
        unusual.HeroApproval,
        EndedSeaScene,
    )
    approval = unusual.HeroApproval
    ended_scene = EndedSeaScene
    wait_rules = WAIT_RULES
    wordings: Sequence[Wording[Any]] = (
        *shared_wording.WORDINGS,
        *setting_events.WORDINGS,
        *advancement_wording.WORDINGS,
        *arcana_wording.WORDINGS,
        *attack_wording.WORDINGS,
        *health_wording.WORDINGS,
        *house_wording.WORDINGS,
        *naval_wording.WORDINGS,
        *points_wording.WORDINGS,
        *roll_wording.WORDINGS,
        *sorcery_wording.WORDINGS,
        *workings_wording.WORDINGS,
        *skirmish_wording.WORDINGS,
    )
    house = setting.house(BOOK)
    hooks = HOOKS
    odds = SeaOdds()
    undoing = SeaUndo()
    statistics = SeaStatistics()
    reference = index.reference(BOOK)

    def book_words(self) -> Iterable[BookWord]:
        return dict.fromkeys([*book_words.book_words(BOOK), *book_words.book_words(with_example(self, self.house))])

    def content(self, campaign: Campaign) -> Content:
        return self.house.content(campaign)

    def checked(self, campaign: Campaign, record: R) -> R:
        content = self.content(setting_for(self, campaign, record))
        if isinstance(record, Hero):
            playable.check_sheet(content, record)
        elif isinstance(record, sheet_entry.Template | unusual.HeroApproval):
            playable.check_sheet(content, record.sheet, "sheet.")
        elif isinstance(record, house_rules.HouseRule):
            playable.check_effects(content, record.feature.effects, "feature.effects")
        elif isinstance(record, exchanges.Exchange):
            validation.check_item(content, record.blow.weapon, "blow.weapon")
        elif isinstance(record, exchanges.GangAttack):
            for finished in record.finished:
                self.checked(campaign, finished)
        elif isinstance(record, EndedSeaScene) and record.scene.skirmish:
            raise WrongField("scene.skirmish", tr("an ended scene has no skirmish"))
        elif isinstance(record, PartyStore | Ship):
            for at, pile in enumerate(record.goods.piles):
                validation.check_item(content, pile.item, f"goods.piles.{at}.item")
        elif isinstance(record, Fleet | NavalCombat):
            record.check(content)
        if isinstance(record, Logged):
            record.check_log(Table(self, campaign, Actor(user=NOBODY, channel=record.channel)))
        return record

    def unusual(self, table: SeaTable, before: Hero | None, after: Hero) -> Iterable[Unusual]:
        return unusual.unusual(table, before, after)

    def read_notation(self, parsed: ParsedRoll) -> Formula | None:
        return notation.read(parsed)

    def describe_free_roll(self, result: Result) -> Description | None:
        return free_rolls.describe(result)

    def tell(self, table: SeaTable, event: Event) -> Telling | None:
        return story.tell(table, event)

    def grant(self, move: SeaMove, character: Hero, change: int) -> None:
        points.move_drama(
            move, character, max(change, -character.drama), Reason.GIVEN if change > 0 else Reason.TAKEN_BACK
        )

    def session_started(self, move: SeaMove) -> None:
        # A hero who came from a file has not met this table's rules yet.
        house_rules.apply_to_all(move)
        move.tell(tr("Everyone starts with fresh Drama."))
        for hero in move.all(Hero):
            triggers.expire(move, hero, "session")
            if hero.is_players and not hero.retired:
                hero = drama.refresh(move, hero)
                said = _FRESH_AND_UNLUCKY if hero.unlucky else _FRESH
                move.tell(said(hero=hero.name, drama=hero.drama, unlucky=hero.unlucky), hero)
                triggers.fire(move, EffectiveStats(move.content, hero), "session")
                recovery.pay_stipends(move, hero if hero.paid_on else move.change(hero, paid_on=move.settings.day))
        options = change_options(move, drama=points.gm_allowance(move.content, points.party(move)))
        move.tell(tr("GM: Drama {drama}", drama=options.drama))

    def session_ended(self, move: SeaMove) -> None:
        move.tell(tr("The GM awards XP, and each player may spend it."))

    def days_passed(self, move: SeaMove, days: int) -> None:
        for hero in move.all(Hero):
            triggers.expire(move, hero, "day")
        sorcery.days_passed(move, days)
        naval.days_passed(move, days)

    def scene_ending(self, move: SeaMove, scene: SeaScene) -> None:
        skirmish.scene_ending(move, scene)

    def leaving(self, move: SeaMove, character: Hero, scene: SeaScene) -> None:
        skirmish.withdraw(move, character, scene)
        naval.leaving(move, character, scene)
        if kept := rolls.recent(move, character.id):
            move.drop(kept)

    def carry_on(self, move: SeaMove) -> None:
        calls.answer_for_the_absent(move)
        drama.yield_for_the_absent(move)
        skirmish.carry_on(move)
        naval.carry_on(move)

    def exported(self, table: SeaTable, character: Hero) -> Mapping[str, object]:
        stats = EffectiveStats(table.content, character)
        return {
            "rings": {ring: stats.trait(ring) for ring in RINGS},
            "insight": stats.insight,
            "armor_tn": defences.armor_tn(table.content, character).total,
            "soul": stats.soul,
            "xp": character.xp,
        }

    def portable(self, table: SeaTable, character: Hero) -> Hero:
        return portability.portable(table.content, character.but(sorcery=character.sorcery.portable()))


SEVENTH_SEA = SeventhSea()
