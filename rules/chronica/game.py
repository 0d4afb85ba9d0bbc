"""Chronica Feudalis as the shared rules see it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rules.campaigns import scenes
from rules.campaigns import wording as shared_wording
from rules.campaigns.approvals import Unusual, setting_for
from rules.chronica import story
from rules.chronica.adventuring import calls, cast, from_files, unusual
from rules.chronica.adventuring.purse import Bargain
from rules.chronica.character import alterations, ardor, vigor
from rules.chronica.character.compels import Compel, Declaration
from rules.chronica.character.creation import Draft, Premise
from rules.chronica.character.sheet import Character, Move, Scene, Table
from rules.chronica.conflict import flow, staging
from rules.chronica.conflict.exchange import Exchange
from rules.chronica.conflict.legs import Leg
from rules.chronica.conflict.state import Conflict
from rules.chronica.content.book import BOOK
from rules.chronica.content.catalogue import Content
from rules.chronica.content.words import book_words
from rules.chronica.deadlines import WAIT_RULES
from rules.chronica.forecast.game_odds import ChronicaOdds
from rules.chronica.house import house
from rules.chronica.reference import index
from rules.chronica.rolling import notation, training
from rules.chronica.statistics import ChronicaStatistics
from rules.chronica.undoing import ChronicaUndo
from rules.chronica.wording import aspects, conflict, free_rolls, rolls, tokens
from rules.chronicle.telling import Telling
from rules.core.campaign import Campaign, EndedScene
from rules.core.events import Event
from rules.core.game import R
from rules.core.model import Record
from rules.core.narration import Wording
from rules.dice.expressions import ParsedRoll
from rules.dice.sums import Formula, Result
from rules.dice.wording import Description
from rules.house import events as setting_events
from rules.house.editing import with_example
from rules.language.translate import BookWord, Message


class EndedChronicaScene(EndedScene):
    scene: Scene


class Chronica:
    key = "chronica"
    title = "Chronica Feudalis"
    token = ardor.ARDOR
    distance = Message("{count:,} yard", "{count:,} yards")
    character = Character
    scene = Scene
    records: Sequence[type[Record]] = (
        alterations.Alteration,
        Bargain,
        calls.Call,
        Compel,
        Conflict,
        Declaration,
        Draft,
        Exchange,
        Leg,
        training.Lesson,
        Premise,
        cast.Template,
        unusual.SheetApproval,
        EndedChronicaScene,
    )
    approval = unusual.SheetApproval
    ended_scene = EndedChronicaScene
    wait_rules = WAIT_RULES
    wordings: Sequence[Wording[Any]] = (
        *shared_wording.WORDINGS,
        *setting_events.WORDINGS,
        *aspects.WORDINGS,
        *conflict.WORDINGS,
        *rolls.WORDINGS,
        *tokens.WORDINGS,
    )
    hooks = None
    odds = ChronicaOdds()
    undoing = ChronicaUndo()
    statistics = ChronicaStatistics()
    house = house(BOOK)
    reference = index(BOOK)

    def content(self, campaign: Campaign) -> Content:
        return self.house.content(campaign)

    def book_words(self) -> Iterable[BookWord]:
        return dict.fromkeys([*book_words(BOOK), *book_words(with_example(self, self.house))])

    def checked(self, campaign: Campaign, record: R) -> R:
        return from_files.checked(self.content(setting_for(self, campaign, record)), record)

    def unusual(self, table: Table, before: Character | None, after: Character) -> Iterable[Unusual]:
        return unusual.unusual(table, before, after)

    def read_notation(self, parsed: ParsedRoll) -> Formula | None:
        return notation.read(parsed)

    def describe_free_roll(self, result: Result) -> Description | None:
        return free_rolls.describe(result)

    def tell(self, table: Table, event: Event) -> Telling | None:
        return story.tell(table, event)

    def grant(self, move: Move, character: Character, change: int) -> None:
        ardor.shift(move, character, change, ardor.Reason.GIVEN if change > 0 else ardor.Reason.TAKEN_BACK)

    def session_started(self, move: Move) -> None:
        ardor.reset(move)

    def session_ended(self, move: Move) -> None:
        alterations.offer(move)

    def days_passed(self, move: Move, days: int) -> None:
        """Whatever counts days here reads the story day when it is next used."""

    def scene_ending(self, move: Move, scene: Scene) -> None:
        staging.scene_ending(move, scene)
        training.offer_lessons(move, [move.character(key) for key in scene.present])
        move.change(scene, lost={})

    def leaving(self, move: Move, character: Character, scene: Scene) -> None:
        calls.excuse(move, character, scene)
        staging.leaving(move, character, scene)

    def carry_on(self, move: Move) -> None:
        for scene in move.all(Scene):
            with move.at(scene):
                flow.carry_on(move)

    def exported(self, table: Table, character: Character) -> Mapping[str, object]:
        left = (vigor.in_scene(scene, character) for scene in scenes.of(table, character))
        return {"vigor": min(left, default=character.full_vigor)}

    def portable(self, table: Table, character: Character) -> Character:
        return cast.portable(table.content, character)


CHRONICA = Chronica()
