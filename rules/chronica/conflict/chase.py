"""What people do in a chase: offer terrain, pick it, run, row, and hold a captive."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.chronica.character import aspects
from rules.chronica.character.aspect_events import AspectGained, Cause, report
from rules.chronica.character.aspects import Held
from rules.chronica.character.sheet import UNDER_OARS, Aspect, Character, Move, Table
from rules.chronica.conflict import flow, legs, state, turns
from rules.chronica.conflict.events import ThiefHeld
from rules.chronica.conflict.legs import Leg, Terrain, TerrainOffered, TerrainPicked
from rules.chronica.conflict.state import GUARDS, THIEVES, Conflict
from rules.chronica.content.catalogue import Content
from rules.chronica.content.ladder import STANDARD_TARGET, read_die
from rules.chronica.rolling import odds, pool, rolls
from rules.chronica.rolling.checks import Checked
from rules.chronica.rolling.conditions import BY_SUCCESSES
from rules.chronica.rolling.pool import Entry
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest
from rules.chronica.rolling.rolls import Preview
from rules.chronica.rolling.sources import Situation
from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.names import Choice
from rules.language.formats import joined
from rules.language.translate import book_name, headed, tr, tr_name

MOST_TERRAINS = 5

CREWS = {"full": Entry(book_name("full crew"), 10), "half": Entry(book_name("half crew"), 6)}


def _chase(table: Table) -> Conflict:
    conflict = state.under_way(table)
    if conflict.arena != "chase":
        raise Refusal(
            tr(
                "This conflict is a {arena}, not a chase. End it, and /conflict start arena:chase.",
                arena=tr_name(conflict.arena),
            ),
            "not-a-chase",
        )
    return conflict


def terrain_example() -> str:
    # Translators: an example of typed terrain. Keep each name, then its skill, then its die.
    return tr("Cliff {climb} d10; Stream {swim} d8", climb=tr_name("Climb"), swim=tr_name("Swim"))


def read_terrain(content: Content, typed: str) -> Terrain:
    """A name, a skill and a die in any order. With no skill it is crossed on foot."""
    words = re.sub(r"[():,]", " ", typed).split()
    dice = [word for word in words if re.fullmatch(r"[dD]\d+", word)] or [w for w in words[-1:] if w.isdecimal()]
    if len(dice) != 1:
        raise Refusal(
            tr(
                "“{typed}” needs one difficulty die. Type terrain like {example}.",
                typed=typed[: limits.NAME],
                example=terrain_example(),
            ),
            "needs-difficulty-die",
        )
    words.remove(dice[0])
    skill, words = _take_skill(content, words)
    name = limits.name(" ".join(words) or content.skill_name(skill)[: limits.NAME], tr("terrain"))
    return Terrain(name=name, die=read_die(dice[0], tr("A difficulty die")), skill=skill)


def _take_skill(content: Content, words: list[str]) -> tuple[str, list[str]]:
    """The last chase skill that the words name, and the words that are left."""
    for end in range(len(words), 0, -1):
        for choice in content.choices_of(legs.chase_skills(content)):
            for spelling in choice.spellings:
                start = end - len(spelling.split())
                if start >= 0 and names.fold(" ".join(words[start:end])) == names.fold(spelling):
                    return choice.value, words[:start] + words[end:]
    return "Dash", words


def offer(move: Move, terrain: str, endure: str = "") -> None:
    move.gm_only(tr("Only the GM can offer terrain."))
    conflict = _chase(move)
    if state.in_progress(move, Leg):
        raise Refusal(
            tr("This round's terrain is still open. Press Resolve on its card, or /undo it."), "leg-still-open"
        )
    terrains = tuple(read_terrain(move.content, typed) for typed in names.split(terrain))
    limits.amount(len(terrains), tr("number of terrains"), most=MOST_TERRAINS)
    leg = Leg(
        **move.asking(),
        scene=conflict.scene,
        round=conflict.round,
        terrains=terrains,
        picked=0 if len(terrains) == 1 else None,
        endure=limits.text(endure, tr("list of hindrances")),
    )
    _must_apply(move, leg, [runner for runner in state.characters_standing(move, conflict) if not runner.is_players])
    state.begin(move, leg)
    with move.on_card(leg.id):
        move.emit(TerrainOffered(terrains=terrains))
    with state.recording(move, leg):
        flow.carry_on(move)


def last_endured(table: Table) -> str:
    """What the GM's runners endured last round, which as a rule still hinders them."""
    table.gm_only(tr("Only the GM can offer terrain."))
    conflict = _chase(table)
    run = (leg for leg in reversed(table.all(Leg)) if leg.scene == conflict.scene and leg.id > conflict.id)
    return next((leg.endure for leg in run), "")


def mishaps(table: Table, hurt: Sequence[int] = ()) -> list[Choice[Held]]:
    """The injuries that the GM has yet to word: those of the `hurt`, the newest first, or else all that are here."""
    table.gm_only(tr("Only the GM can word a runner's injury."))
    bearers = [bearer for key in hurt if (bearer := table.get(Character, key))]
    theirs = [choice for bearer in bearers for choice in reversed(aspects.held(table, [bearer], "injury"))]
    injuries = theirs if hurt else aspects.in_play(table, "injury")
    if unnamed := [choice for choice in injuries if choice.value.aspect.unnamed]:
        return unnamed
    raise Refusal(tr("Every injury here has its name. /aspect edit rewords one."), "no-unnamed-injury")


def _must_apply(table: Table, leg: Leg, runners: Sequence[Character]) -> None:
    """Refuse a hindrance that the GM named for their runners if it applies to none of them."""
    for hindrance in legs.hindrances_named(table, leg, runners[0]) if runners else ():
        if not any(legs.bears(table, leg, runner, hindrance) for runner in runners):
            raise Refusal(
                tr(
                    "“{hindrance}” is no aspect or tool of your runners or of the scene. Name one, or give a rank, "
                    "as in Armour d6.",
                    hindrance=hindrance[: limits.NAME],
                ),
                "hindrance-fits-no-runner",
            )


def _open(table: Table, leg_id: int) -> Leg:
    leg = state.here(table, Leg, leg_id)
    if leg.done:
        raise Refusal(
            tr("Round {round} of that chase is over. /tracker shows how things stand.", round=leg.round), "leg-over"
        )
    return leg


def pick(move: Move, leg_id: int, index: int) -> None:
    leg = _open(move, leg_id)
    if leg.picked is not None:
        raise Refusal(
            tr("The thieves have already picked {terrain}. Press Run.", terrain=leg.terrain.name),
            "terrain-already-picked",
        )
    if not any(map(move.controls, state.characters_standing(move, _chase(move), THIEVES))):
        raise Refusal(
            tr("The thieves pick the terrain, and the guards follow or give up. Wait for them."), "thieves-pick"
        )
    leg = move.change(leg, picked=index, since=move.actor.now)
    with move.on_card(leg.id):
        move.emit(TerrainPicked(terrain=leg.terrain))
    with state.recording(move, leg):
        flow.carry_on(move)


def runners_of(table: Table, leg_id: int, *, unready: bool = False) -> list[Character]:
    """The runners whom this person may answer for, their own first."""
    leg = _open(table, leg_id)
    runners = [one for one in state.characters_standing(table, _chase(table)) if one.id in leg.awaited or not unready]
    if found := sorted(filter(table.controls, runners), key=lambda runner: not is_own(table, runner)):
        return found
    raise Refusal(
        tr("This round is not waiting on a runner of yours. The dice fall when everyone is ready."), "not-awaited"
    )


def is_own(table: Table, runner: Character) -> bool:
    return table.plays(runner) or (table.is_gm and not runner.is_players)


@dataclass(frozen=True, slots=True)
class Running:
    """A runner's choice of pool. It can be changed until the dice fall, since a maneuver may come first."""

    leg: int
    who: str = ""

    def _runners(self, table: Table) -> list[Character]:
        leg, conflict, named = _open(table, self.leg), _chase(table), state.controlled(table, self.who)
        if leg.picked is None:
            raise Refusal(tr("No terrain is picked yet. Wait for the thieves to pick."), "no-terrain-picked")
        rolling = {runner.id for runner in legs.rolling(table, conflict, leg)}
        if runners := [runner for runner in named if runner.id in rolling]:
            return runners
        raise Refusal(
            tr("{character} is a passenger or is out of the chase, and has no roll to make.", character=named[0].name),
            "not-rolling",
        )

    def actor(self, table: Table) -> Character:
        return self._runners(table)[0]

    def title(self, table: Table) -> str:
        return headed(names.listing([one.name for one in self._runners(table)]), _open(table, self.leg).terrain.name)

    def skills(self, table: Table) -> Sequence[str]:
        return legs.skills_on(table.content, _open(table, self.leg).terrain, self.actor(table))

    def situation(self, table: Table, request: RollRequest) -> Situation:
        return legs.situation(table, self.actor(table))

    def planned(self, table: Table) -> RollRequest:
        return legs.request_of(table, _open(table, self.leg), self.actor(table))

    def _build(self, table: Table, runner: Character, request: RollRequest) -> BuiltPool:
        leg = _open(table, self.leg)
        built, legal = legs.build(table, leg, runner, request), legs.skills_on(table.content, leg.terrain, runner)
        listed = joined(table.content.skill_names(legal), "or")
        table.require(
            built.skill in legal,
            tr(
                "{terrain} is crossed with {skills}, not {skill}.",
                terrain=leg.terrain.name,
                skills=listed,
                skill=built.skill_name,
            ),
            Breach("wrong-skill-for-terrain", "Chases", runner.id, built.skill),
        )
        return built

    def preview(self, table: Table, request: RollRequest) -> Preview:
        built, die = self._build(table, self.actor(table), request), _open(table, self.leg).terrain.die
        return Preview(built, tr("difficulty d{die}", die=die), odds.chances(built.pool.dice, (die,)))

    def make(self, move: Move, request: RollRequest | None = None) -> None:
        """With no plan, each runs with whatever the GM has said hinders them."""
        leg, runners = _open(move, self.leg), self._runners(move)
        plans = {runner.id: request or legs.request_of(move, leg, runner) for runner in runners}
        for runner in runners:
            rolls.warn(self._build(move, runner, plans[runner.id]), plans[runner.id])
        move.change(leg, plans={**leg.plans, **plans})
        with move.on_card(leg.id):
            move.tell(
                tr("Ready to run: {runners}", runners=names.listing([runner.name for runner in runners])), *runners
            )
        with state.recording(move, leg):
            flow.carry_on(move)


def resolve(move: Move, leg_id: int) -> None:
    move.gm_only(tr("Only the GM can resolve a wait with standing orders."))
    leg = _open(move, leg_id)
    if leg.picked is None:
        raise Refusal(tr("No terrain is picked yet. Pick it for the thieves first."), "no-terrain-picked")
    with state.recording(move, leg):
        legs.advance(move, leg, resolve=True)
        flow.carry_on(move)


def hold(move: Move, leg_id: int, guard: str) -> None:
    """A guard leaves the chase to hold a thief who has been caught."""
    leg, conflict, holder = state.here(move, Leg, leg_id), _chase(move), move.acting(guard)
    if not leg.unheld or leg.round != conflict.round - 1:
        raise Refusal(
            tr("Everyone caught is held already, or the chase has run on. /conflict concede drops a guard out."),
            "nobody-to-hold",
        )
    if turns.must_stand(move, conflict, holder).side != GUARDS:
        raise Refusal(
            tr("{character} is not a guard. Choose one of the pursuers.", character=holder.name), "not-a-guard"
        )
    state.update(move, holder.id, conceded=True)
    move.change(leg, unheld=leg.unheld[1:])
    with state.recording(move, leg):
        move.emit(ThiefHeld(character=holder.id, guard=holder.name, thief=leg.unheld[0]), holder)
        flow.carry_on(move)


def row(move: Move, crew: str, captain: str = "") -> None:
    """The rowers' joint maneuver. It costs no Ardor, and the captain holds its free invocation."""
    conflict, master = _chase(move), move.acting(captain)
    fighter = turns.must_stand(move, conflict, master)
    move.require(
        any(tool.rowed for tool in master.tools),
        tr("Rowers need a longship, and {captain} has none. Name its captain.", captain=master.name),
        Breach("no-longship", "Chases", master.id, "longship"),
    )
    move.require(
        fighter.rowed < conflict.round,
        tr("The rowers have pulled once this round. Wait for the next."),
        Breach("already-rowed", "Chases", master.id),
    )
    state.update(move, master.id, rowed=conflict.round)
    roll = pool.throw(
        pool.gather([CREWS[crew]]),
        move,
        name=tr("{captain}'s crew", captain=master.name),
    )
    checked = Checked(character=master.id, roll=roll, target=STANDARD_TARGET, purpose="rowing")
    move.emit(checked)
    if checked.successes:
        speed = Aspect(name=UNDER_OARS, die=BY_SUCCESSES[checked.successes], kind="condition", free_for=master.id)
        report(move, AspectGained, master, aspects.inflict(move, master, speed), cause=Cause.ROWING)
