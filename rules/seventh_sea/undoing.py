"""Taking back a move of 7th Sea that others have followed."""

from collections.abc import Sequence

from rules.core.campaign import Change, Prompt
from rules.language.translate import tr
from rules.seventh_sea.adventuring.drama import Bid
from rules.seventh_sea.character.fight import Fight, Hold
from rules.seventh_sea.character.lore import Lore
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.character.state import SeaMove, SeaScene, SeaTable, TableOptions, change_fight, table_options
from rules.seventh_sea.effects import points
from rules.seventh_sea.rolling.rolls import Recent
from rules.seventh_sea.skirmish.exchanges import Exchange, GangAttack
from rules.seventh_sea.skirmish.turns import Turn
from rules.undo.fields import Kind, Kinds, Obstacle, built_on, spent
from rules.undo.game_undo import TURN_IS_GONE, Slip

_OF_A_TURN = ("turn", "begun", "committed", "first", "delayed", "held")
_BRIEF = ("turn", "this turn", "next turn", "round")
_KINDS: Kinds = {
    Hero: {
        **dict.fromkeys(("wounds", "soul_spent", "used"), Kind.HARM),
        **dict.fromkeys(("drama", "unlucky"), Kind.TOKENS),
        **dict.fromkeys(("purse", "integrity", "reputation", "infamy"), Kind.COUNT),
        **dict.fromkeys(("traits", "skills"), Kind.RANK),
        "items": Kind.GOODS,
    },
    Item: {"count": Kind.COUNT},
    Lore: {"knacks": Kind.RANK, "today": Kind.HARM},
    Fight: {"actions": Kind.HARM, "drama": Kind.HARM, "bind": Kind.WHOLE, "grapple": Kind.WHOLE},
    TableOptions: {"drama": Kind.TOKENS},
}


def _fight_went_on(change: Change) -> bool:
    _, old, new = change
    if isinstance(old, Hero) and isinstance(new, Hero):
        return old.fight != new.fight
    if isinstance(old, SeaScene) and isinstance(new, SeaScene):
        return old.skirmish != new.skirmish
    return isinstance(old or new, Turn)


def _keep_the_order(move: SeaMove, slip: Slip) -> None:
    """The move also ended a turn and began the next, and others have acted on that. Only its maker goes again."""
    for kind in (Turn, Exchange, GangAttack):
        for prompt in move.all(kind):
            if not slip.current.get(kind, prompt.id):
                move.drop(prompt)
    for turn in slip.current.all(Turn):
        move.put(turn)
    for _, _, scene in slip.changed(SeaScene):
        move.change(scene, skirmish=scene.skirmish)
    acting = {key for turn in move.all(Turn) for key in turn.actors}
    too_late = False
    for before, after, current in slip.changed(Hero):
        if bool(before.fight.round) != bool(after.fight.round):
            raise built_on(current.id)
        fight = move.fresh(current).fight
        if current.fight.round != before.fight.round:
            lasting = {name: getattr(fight, name) for name in ("bind", "grapple", "drama") if current.fight.round}
            move.change(current, fight=current.fight.but(**lasting))
            too_late = too_late or (before.fight.turn == "own" and bool(current.fight.round))
        elif before.fight.turn != "own":
            change_fight(move, current, **{name: getattr(current.fight, name) for name in _OF_A_TURN})
        elif current.id in acting:
            change_fight(move, current, turn="own")
        elif fight.turn == "own":
            change_fight(move, current, turn="waiting")
        _keep_expired(move, before, current)
    if too_late:
        move.tell(TURN_IS_GONE())


def _keep_expired(move: SeaMove, before: Hero, current: Hero) -> None:
    """A brief effect that ran out with the turn stays ended, and one that the move did not begin runs on."""
    lasting = [
        each for each in move.fresh(current).lasting if each.effect.lasts not in _BRIEF or each in current.lasting
    ]
    old = {each.name for each in before.lasting} - {each.name for each in lasting}
    move.change(current, lasting=(*lasting, *(each for each in current.lasting if each.name in old)))


def _return_first_drama(move: SeaMove, slip: Slip) -> None:
    """The GM's pool follows the party until it first changes, so its first change has no count before it."""
    current = table_options(slip.current)
    if current.id in slip.changes and any(change.id == current.id for change in slip.later):
        _, before, after = slip.changes[current.id]
        if isinstance(after, TableOptions) and after.drama is not None and getattr(before, "drama", None) is None:
            gained = after.drama - points.gm_allowance(move.content, points.party(move))
            move.change(current, drama=max(0, (current.drama or 0) - gained))


def _holds_agree(table: SeaTable, hero: Hero) -> bool:
    def theirs(key: int, hold: str) -> Hold | None:
        other = table.get(Hero, key)
        return getattr(other.fight, hold) if other else None

    if bind := hero.fight.bind:
        other = theirs(bind.foe, "bind")
        if not (other and other.foe == hero.id and other.leads != bind.leads):
            return False
    if grapple := hero.fight.grapple:
        party = {key: theirs(key, "grapple") for key in (hero.id, *grapple.foes)}
        agreed = all(each and {key, *each.foes} == party.keys() for key, each in party.items())
        return agreed and "Grappled" in hero.conditions and sum(bool(e and e.leads) for e in party.values()) <= 1
    return True


class SeaUndo:
    kinds = _KINDS
    exchanges = (Exchange, Bid)
    fleeting = (Turn, Recent, Exchange, GangAttack)
    divisible = ()
    made_on_first_use = (TableOptions,)

    def mend(self, move: SeaMove, slip: Slip) -> None:
        if any(map(_fight_went_on, slip.later)):
            _keep_the_order(move, slip)
        for gang in move.all(GangAttack):
            if gang.id in slip.changes and slip.changes[gang.id].before is None:
                move.drop(gang)
        for _, _, current in slip.changed(Hero):
            if move.fresh(current).xp < min(0, current.xp):
                raise spent(current.id)
        _return_first_drama(move, slip)

    def check(self, table: SeaTable) -> None:
        rounds, acting = {}, {key for turn in table.all(Turn) for key in turn.actors}
        for scene in table.all(SeaScene):
            fighters = scene.skirmish.fighters if scene.skirmish else ()
            turns = [turn for turn in table.all(Turn) if turn.scene == scene.id]
            if len(turns) > bool(scene.skirmish) or not set(fighters) <= set(scene.present):
                raise Obstacle(tr("The skirmish has moved on without it."), "fight-moved-on", scene.id)
            rounds.update(dict.fromkeys(fighters, scene.skirmish.round if scene.skirmish else 0))
        for hero in table.all(Hero):
            if hero.fight.round != rounds.get(hero.id, 0) or (hero.fight.turn == "own") != (hero.id in acting):
                raise Obstacle(tr("The skirmish has moved on without it."), "fight-moved-on", hero.id)
            if not _holds_agree(table, hero):
                raise Obstacle(tr("A Bind or a grapple has changed since."), "hold-changed", hero.id)

    def put_away(self, prompt: Prompt, others: Sequence[Prompt]) -> Prompt:
        if isinstance(prompt, GangAttack):
            past = {each.id: each for each in prompt.finished} | {each.id: self.put_away(each, ()) for each in others}
            return prompt.but(finished=tuple(past.values()), outcome=())
        return prompt.but(past=True, outcome=()) if isinstance(prompt, Exchange) else prompt
