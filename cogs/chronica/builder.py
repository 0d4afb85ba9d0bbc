"""Chronica's part of the roll builder: the skill, the tool, and what is invoked and endured."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.cards import text
from bot.cards.card import MENU_SIZE, Option, options
from bot.cards.routes import Route
from bot.ui import builder, replies
from bot.ui.actions import Interaction, action
from bot.ui.builder import EditButton, EditMenu, Form, FormButton, NoRoll, Picked, View
from bot.ui.forms import Field
from bot.ui.moves import perform
from cogs.chronica.cards.sheet import token_line
from cogs.chronica.saved_commands import built_command
from rules.chronica.adventuring.checks import Check
from rules.chronica.character.ardor import Reason
from rules.chronica.character.aspects import Held
from rules.chronica.character.sheet import Character, Move, Table
from rules.chronica.conflict.actions import LongMove
from rules.chronica.conflict.attacks import Attack, read_range
from rules.chronica.conflict.maneuvers import AUTOMATIC, Curse, Maneuver
from rules.chronica.conflict.turns import AlreadyActed
from rules.chronica.content.ladder import LADDER
from rules.chronica.rolling import odds
from rules.chronica.rolling.pool_builder import BuiltPool, RollRequest
from rules.chronica.rolling.rolls import Attempt, Preview, Wasteful
from rules.chronica.rolling.sources import (
    BaseDie,
    Situation,
    base_die,
    ranked_choices,
    skill_choices,
    source_choices,
    standing_hindrances,
    tools_for,
)
from rules.chronica.rolling.targets import STANDARD
from rules.chronica.wording.rolls import adjustments
from rules.core import names
from rules.core.errors import Forbidden, Refusal
from rules.core.names import Choice
from rules.core.saved_commands import SavedCommand
from rules.core.table import choices
from rules.language.translate import tr, tr_context

_IGNORE = "!"
"""Begins the value of an option that buys a hindrance off."""


@dataclass(frozen=True)
class _Draft:
    attempt: Attempt
    request: RollRequest

    def but(self, request: RollRequest) -> _Draft:
        return replace(self, request=request)

    @property
    def label(self) -> str:
        return self.request.label

    def labelled(self, label: str) -> _Draft:
        return self.but(self.request.but(label=label))

    def route(self, token: str, key: str) -> Route:
        return step(token, "roll" if isinstance(self.attempt, Check) else "act", key)

    def with_defaults(self, table: Table) -> _Draft:
        # The card shows the warning about a dropped die, so Roll need not ask again.
        request = self.request.but(warned=True)
        if not request.skill and self.attempt.skills(table) and (skills := _skills(table, self.attempt)):
            request = request.but(skill=skills[0].value.skill)
        return self.but(request)

    async def view(self, table: Table) -> View[_Draft]:
        return _view(table, self)

    def make(self, move: Move) -> None:
        self.attempt.make(move, self.request)

    def saved_command(self, table: Table) -> SavedCommand | None:
        return built_command(table, self.attempt, self.request)

    def alternatives(self, refusal: Forbidden) -> dict[str, _Draft]:
        if isinstance(refusal, AlreadyActed) and isinstance(self.attempt, Attack | Maneuver | LongMove):
            return {tr("Extra action, 1 Ardor"): _Draft(replace(self.attempt, extra=True), self.request)}
        return {}


async def roll_now(
    interaction: Interaction, attempt: Attempt, request: RollRequest, saved: SavedCommand | None = None
) -> None:
    """Roll without the builder, unless a die being paid for would be dropped: then the builder warns first."""
    draft = _Draft(attempt, request)
    try:
        await perform(interaction, draft.make, saved=saved, offers=builder.offers(interaction, draft))
    except Wasteful:
        await open_builder(interaction, attempt, request)


async def open_builder(interaction: Interaction, attempt: Attempt, request: RollRequest | None = None) -> None:
    try:
        attempt.actor(await replies.current_table(interaction))
    except AlreadyActed:
        if not isinstance(attempt, Attack | Maneuver | LongMove):
            raise
        # A second action needs no asking here, since the builder shows its price before anything is paid.
        attempt = replace(attempt, extra=True)
    await builder.open_draft(interaction, _Draft(attempt, request or RollRequest()))


@action("chronica.build")
async def step(interaction: Interaction, token: str, origin: str, key: str) -> None:
    def reopen(table: Table) -> _Draft | Route:
        if origin == "roll" and table.active(table.seat):
            return _Draft(Check(), RollRequest())
        return Route("chronica.act", ())

    await builder.step(interaction, token, key, reopen)


def _keys(typed: str, choices: Sequence[Choice[object]]) -> list[str]:
    """A typed list as keys, leaving as it was whatever is not on offer."""
    found = [(part, names.matches(part, choices)) for part in names.split_known(typed, choices)]
    return [matches[0].key if len(matches) == 1 else part for part, matches in found]


def _options(choices: Sequence[Choice[object]], selected: Sequence[str], note: str = "") -> list[Option]:
    return [Option(choice.label, choice.key, note, choice.key in selected) for choice in choices]


def _skills(table: Table, attempt: Attempt) -> list[Choice[BaseDie]]:
    """What the attempt may be rolled with, the likeliest first."""
    actor, allowed = attempt.actor(table), attempt.skills(table)
    skills = skill_choices(table, actor, allowed or ())
    if allowed is None:
        return sorted(skills, key=lambda choice: (choice.value.aspect is not None, -choice.value.die))
    return [choice for skill in allowed for choice in skills if choice.value.skill == skill]


def _price(built: BuiltPool) -> str:
    reasons = {paid.reason for paid in built.payments}
    if Reason.EXTRA_ACTION in reasons:
        return tr("Costs {cost} Ardor as an extra action", cost=built.cost)
    if Reason.EXTRA_REACTION in reasons:
        return tr("Costs {cost} Ardor as an extra reaction", cost=built.cost)
    return tr("Costs {cost} Ardor", cost=built.cost) if built.cost else tr("Costs nothing")


def _summary(table: Table, actor: Character, preview: Preview) -> list[str]:
    built = preview.built
    lines: list[str] = []
    if preview.chances:
        better = zip((tr("Double"), tr("Triple")), preview.chances[1:], strict=False)
        possible = (f"{word} {odds.percent(chance)}" for word, chance in better if chance)
        lines.append(" · ".join([tr("Against {target}", target=preview.against), *possible]))
    lines += [
        tr("Pool: {dice}", dice=built.listed(built.pool.entries)),
        *adjustments(built.pool.adjustments, built.aspects),
    ]
    earnings = [tr("Earns 1 Ardor")] if built.pool.endured and actor.is_players else []
    lines += [" · ".join([_price(built), *earnings]), token_line(table, actor)]
    if built.pool.wasted:
        lines.append(text.bold(tr("Warning: the Vigor limit drops a die that you pay for.")))
    return lines


def _view(table: Table, draft: _Draft) -> View[_Draft]:
    attempt, request = draft.attempt, draft.request
    actor, skills, title = attempt.actor(table), _skills(table, attempt), attempt.title(table)
    skill = base_die(table, actor, request.skill).skill if request.skill else ""
    items = _options(skills, [choice.key for choice in skills if choice.value.skill == skill])
    menus = [EditMenu("skill", tr("Choose a skill"), items, _with_skill)] if len(skills) > 1 else []
    if not skill:
        return View(title, [tr("Choose a skill to see the pool and its chance.")], menus)

    situation, preview, refusal = attempt.situation(table, request), None, None
    try:
        preview = attempt.preview(table, request)
    except Refusal as error:
        refusal = error
    lines = _summary(table, actor, preview) if preview else []
    chance = (
        tr("{chance} chance of success", chance=odds.percent(preview.chances[0])) if preview and preview.chances else ""
    )
    wielded = preview.built.wielded if preview else None

    tools = [t for t in tools_for(table, actor, skill, situation) if t.name not in situation.barred]
    wieldable = ranked_choices(
        [tool for tool in tools if skill in tool.skills or not tool.skills or skill not in table.content.skills]
    )
    if wieldable:
        items = _options(wieldable, [choice.key for choice in wieldable if choice.value == wielded])
        menus.append(
            EditMenu("tool", tr("Wield a tool, free"), [*items, Option(tr("No tool"), names.NONE)], _with_tool)
        )

    sources = source_choices(table, actor, skill, situation)
    invocable = [c for c in sources if c.value != wielded and (c.aliases[-1] not in situation.barred)]
    free = [c for c in invocable if isinstance(c.value, Held) and c.value.aspect.free_for == actor.id]
    invoked = _keys(request.invoke, sources)
    if unused := [choice.label for choice in free if choice.key not in invoked]:
        lines.append(text.bold(tr("Free to invoke: {aspects}", aspects=names.listing(unused))))
    items = _options(free, invoked, tr_context("costs nothing", "Free")) + _options(
        [c for c in invocable if c not in free], invoked, tr("1 Ardor")
    )
    menus.append(EditMenu("invoke", tr("Invoke: add a die"), items, _with_invoked, many=True))

    hindrances = standing_hindrances(table, actor, skill, situation)
    items = _penalties(request, sources, ranked_choices(hindrances))
    menus.append(EditMenu("endure", tr("Endure: take a penalty, earn 1"), items, _with_endured, many=True))
    buttons = [_buttons(draft, table.content.part_of(skill), situation)]
    return View(title, lines, menus, buttons, chance, refusal, back=_to_targets(attempt))


def _to_targets(attempt: Attempt) -> Route | None:
    """The way back from an attack that was begun with Act."""
    if isinstance(attempt, Attack) and attempt.conflict is not None:
        return Route("chronica.act.as", (attempt.conflict, attempt.who, attempt.extra))
    return None


def _penalties(
    request: RollRequest, sources: Sequence[Choice[object]], hindrances: Sequence[Choice[object]]
) -> list[Option]:
    """The hindrances that apply already and can be bought off, then all else that could be endured."""
    applying = {choice.name: choice for choice in hindrances}
    ignored, endured = _keys(request.ignore, list(applying.values())), _keys(request.endure, sources)
    return [
        *(
            Option(tr("Ignore {hindrance}", hindrance=c.label), _IGNORE + c.key, tr("1 Ardor"), c.key in ignored)
            for c in applying.values()
        ),
        *_options([c for c in sources if applying.keys().isdisjoint((c.name, *c.aliases))], endured),
        *(Option(tr("Something else, d{die}", die=die), f"d{die}", selected=f"d{die}" in endured) for die in LADDER),
    ]


def _buttons(draft: _Draft, part: str, situation: Situation) -> list[EditButton[_Draft] | FormButton[_Draft]]:
    attempt = draft.attempt
    buttons: list[EditButton[_Draft] | FormButton[_Draft]] = []
    if isinstance(attempt, Check | Maneuver) and not isinstance(attempt, Curse):
        buttons.append(FormButton("against", tr("Against…"), _target_form, _with_target))
    if isinstance(attempt, Attack) and part == "Aim":
        buttons.append(FormButton("range", tr("Range…"), _range_form, _with_range))
    if situation.may_rush:
        buttons.append(EditButton("rush", tr("Rush: on") if draft.request.rush else tr("Vigor Rush"), _switch_rush))
    if isinstance(attempt, Check):
        buttons.append(EditButton("secret", tr("Secret: on") if attempt.secret else tr("Secret"), _switch_secret))
    return buttons


def _with_skill(draft: _Draft, table: Table, picked: Picked) -> _Draft:
    attempt = replace(draft.attempt, yards=None) if isinstance(draft.attempt, Attack) else draft.attempt
    return _Draft(attempt, draft.request.but(skill=picked.values[0], tool="", ignore=""))


def _with_tool(draft: _Draft, table: Table, picked: Picked) -> _Draft:
    return draft.but(draft.request.but(tool=picked.values[0]))


def _reselected(draft: _Draft, table: Table, before: str, picked: Picked) -> str:
    """A typed list of aspects and tools, with one page of its menu chosen afresh."""
    actor = draft.attempt.actor(table)
    skill = base_die(table, actor, draft.request.skill).skill
    sources = source_choices(table, actor, skill, draft.attempt.situation(table, draft.request))
    kept = [key for key in _keys(before, sources) if key not in picked.shown]
    return "; ".join([*kept, *(key for key in picked.values if not key.startswith(_IGNORE))])


def _with_invoked(draft: _Draft, table: Table, picked: Picked) -> _Draft:
    return draft.but(draft.request.but(invoke=_reselected(draft, table, draft.request.invoke, picked)))


def _with_endured(draft: _Draft, table: Table, picked: Picked) -> _Draft:
    request = draft.request.but(endure=_reselected(draft, table, draft.request.endure, picked))
    if any(key.startswith(_IGNORE) for key in picked.shown):
        request = request.but(ignore="; ".join(key[1:] for key in picked.values if key.startswith(_IGNORE)))
    return draft.but(request)


def _switch_rush(draft: _Draft) -> _Draft:
    return draft.but(draft.request.but(rush=not draft.request.rush))


def _switch_secret(draft: _Draft) -> _Draft:
    attempt = draft.attempt
    return _Draft(replace(attempt, secret=not attempt.secret), draft.request) if isinstance(attempt, Check) else draft


_OPPOSE = ("oppose", "oppose2", "oppose3")


def _opposing_fields(table: Table) -> list[Field]:
    """As many menus as the skills need. With more than a form has room for, the skill is typed."""
    skills, hint = (
        [Option(choice.label, choice.value) for choice in table.content.skill_choices],
        tr("Leave it for the usual one"),
    )
    parts = [skills[start : start + MENU_SIZE] for start in range(0, len(skills), MENU_SIZE)]
    if not 1 < len(parts) <= len(_OPPOSE):
        return [Field("oppose", tr("Their skill"), hint, required=False, options=() if parts[1:] else skills)]
    return [
        Field(
            key,
            tr("Their skill: {first} – {last}", first=part[0].label, last=part[-1].label),
            hint,
            required=False,
            options=part,
        )
        for key, part in zip(_OPPOSE, parts, strict=False)
    ]


def _target_form(draft: _Draft, table: Table) -> Form:
    attempt, actor = draft.attempt, draft.attempt.actor(table)
    items = [Option(tr("{number}, the standard", number=STANDARD), str(STANDARD))]
    items += [Option(tr("Difficulty d{die}", die=die), f"d{die}") for die in LADDER]
    if isinstance(attempt, Maneuver) and attempt.purpose == "maneuver":
        items.append(Option(tr("Nothing: it needs no roll"), AUTOMATIC))
    items += options(choices(other for other in table.cast() if other.id != actor.id))
    fields = [
        Field("pick", tr("A difficulty, or whoever opposes it"), required=False, options=items[:MENU_SIZE]),
        *_opposing_fields(table),
        Field("vs", tr("Or type a number or a name"), required=False),
    ]
    return Form(tr("Against"), fields)


def _with_target(draft: _Draft, table: Table, form: Mapping[str, str]) -> _Draft | NoRoll:
    attempt, vs = draft.attempt, form.get("vs") or form.get("pick", "")
    oppose = next(filter(None, map(form.get, _OPPOSE)), "")
    if isinstance(attempt, Check):
        attempt = replace(attempt, vs=vs, oppose=attempt.oppose.but(skill=oppose))
    elif isinstance(attempt, Maneuver):
        attempt = replace(attempt, vs=vs, oppose=oppose)
        if attempt.is_automatic:
            return NoRoll(attempt.without_a_roll)
    return _Draft(attempt, draft.request)


def _range_form(draft: _Draft, table: Table) -> Form:
    hint = tr("Past 10 it is a penalty, which earns 1 Ardor")
    return Form(tr("Range"), [Field("yards", tr("Yards"), hint, required=False, limit=6)])


def _with_range(draft: _Draft, table: Table, form: Mapping[str, str]) -> _Draft:
    if not isinstance(draft.attempt, Attack):
        return draft
    return _Draft(replace(draft.attempt, yards=read_range(form.get("yards", ""))), draft.request.but(ignore=""))
