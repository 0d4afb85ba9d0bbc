"""Legend of the 7th Sea, as the shared rules see it."""

from collections.abc import Mapping, Sequence

from rules import limits, names
from rules.events import Event
from rules.model import Record, swap
from rules.names import Choice
from rules.refusal import Refusal
from rules.scenes import chosen

# Importing powers registers the last of the effect kinds.
from rules.seventh_sea import checks, creation, drama, paper, points, powers, recovery, rolls, triggers  # noqa: F401
from rules.seventh_sea.figure import Figure
from rules.seventh_sea.sheet import Hero
from rules.seventh_sea.skirmish import defences, exchanges, turns
from rules.seventh_sea.state import Detail, House, SeaMove, SeaScene, SeaTable, change_house
from rules.seventh_sea.traits import RINGS


class SeventhSea:
    key = "seventh-sea"
    title = "Legend of the 7th Sea"
    token = "Drama Point"
    character = Hero
    scene = SeaScene
    records: Sequence[type[Record]] = (
        House,
        checks.Call,
        creation.Draft,
        drama.Bid,
        exchanges.Exchange,
        paper.Template,
        rolls.Recent,
        turns.Turn,
    )
    events: Sequence[type[Event]] = (rolls.Rolled,)

    def grant(self, move: SeaMove, character: Hero, change: int, reason: str) -> None:
        points.move_drama(move, character, max(change, -character.drama), reason)

    def session_started(self, move: SeaMove) -> None:
        for hero in move.all(Hero):
            triggers.expire(move, hero, "session")
            if hero.is_players and not hero.retired:
                hero = drama.refresh(move, hero)
                unlucky = f"; the GM has {hero.unlucky} against them" if hero.unlucky else ""
                move.tell(f"{hero.name}: Drama {hero.drama}{unlucky}", hero)
                triggers.fire(move, Figure(hero), "session")
                recovery.pay_stipends(move, hero if hero.paid_on else move.change(hero, paid_on=move.settings.day))
        move.tell(f"GM: Drama {change_house(move, drama=points.gm_allowance(points.party(move))).drama}")

    def session_ended(self, move: SeaMove) -> None:
        move.tell("The GM awards XP with /sea xp award:, and /sea xp spends it.")

    def scene_ending(self, move: SeaMove, scene: SeaScene) -> None:
        turns.conclude(move, scene)
        for hero in map(move.character, scene.present):
            if not hero.fight.round:
                turns.stand_down(move, hero)
                triggers.expire(move, hero, "scene")

    def leaving(self, move: SeaMove, character: Hero, scene: SeaScene) -> None:
        turns.withdraw(move, character, scene)
        if kept := rolls.recent(move, character.id):
            move.drop(kept)

    def carry_on(self, move: SeaMove) -> None:
        checks.answer_for_the_absent(move)
        drama.yield_for_the_absent(move)
        if scene := move.scene:
            for exchange in exchanges.under_way(move, scene.id):
                exchanges.advance(move, exchange)
            turns.carry_on(move, scene)

    def exported(self, table: SeaTable, character: Hero) -> Mapping[str, object]:
        figure = Figure(character)
        return {
            "rings": {ring: figure.trait(ring) for ring in RINGS},
            "insight": figure.insight,
            "armor_tn": defences.armor_tn(character).total,
            "soul": figure.soul,
            "xp": character.xp,
        }

    def portable(self, character: Hero) -> Hero:
        return paper.portable(character)


SEVENTH_SEA = SeventhSea()


def details(table: SeaTable, scene: SeaScene | None) -> list[Choice[Detail]]:
    return [Choice(detail.text, detail) for detail in (scene.details if scene else ()) if table.visible(detail)]


def describe_scene(
    move: SeaMove, text: str, *, hidden: bool | None = None, remove: bool = False, scene: str = ""
) -> None:
    """This game has no aspects with dice. A scene keeps details, which the tracker shows."""
    move.gm_only("change a scene's details")
    stage = chosen(move, scene)
    old = names.pick(text, details(move, stage), "detail") if remove else names.exactly(text, details(move, stage))
    if not old and len(stage.details) >= limits.ON_SHEET:
        raise Refusal(f"A scene holds at most {limits.ON_SHEET} details. Remove one first.")
    detail = old or Detail(text=limits.name(text, "detail"))
    detail = detail if hidden is None else detail.but(hidden=hidden)
    move.change(stage, details=swap(stage.details, old, None if remove else detail))
    move.tell(f"{'No longer true' if remove else 'In this scene'}: {detail.text}", stage, detail)
