"""7th Sea's part of the roll builder: the skill and Trait, the TN or rival, Raises, Soul and bonuses."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.cards import text
from bot.cards.card import MENU_SIZE, Option
from bot.cards.routes import Route
from bot.ui import builder
from bot.ui.actions import Interaction, action
from bot.ui.builder import EditButton, EditMenu, Form, FormButton, Picked, View
from bot.ui.forms import Field
from cogs.seventh_sea.cards.rolls import pool_text
from cogs.seventh_sea.rolling.saved_commands import check_command, typed_bonus
from rules.core import names
from rules.core.errors import Forbidden, Refusal
from rules.core.saved_commands import SavedCommand
from rules.dice.odds import percent
from rules.language.formats import upper_first
from rules.language.translate import Message, tr, tr_context
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import labels, traits
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.roll_and_keep import lead
from rules.seventh_sea.effects import points, wounds
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import checks, odds, plans, roll_requests
from rules.seventh_sea.rolling.notation import RollAndKeep, Side
from rules.seventh_sea.rolling.plans import SOUL_USES, Plan, RollRequest
from rules.seventh_sea.sorcery import casting
from rules.seventh_sea.wording.rolls import working

_NO_TN = "none"
_LADDER = (5, 10, 15, 20, 25, 30, 35, 40, 50, 60)
_DIFFICULTIES = {
    5: Message("Very easy", context="difficulty"),
    10: Message("Easy", context="difficulty"),
    15: Message("Average", context="difficulty"),
    20: Message("Moderate", context="difficulty"),
    25: Message("Difficult", context="difficulty"),
    30: Message("Very hard", context="difficulty"),
    40: Message("Heroic", context="difficulty"),
    60: Message("All but impossible", context="difficulty"),
}


@dataclass(frozen=True)
class Attempt:
    """A kind of roll, such as a Parry or a spell: what comes of the `RollRequest` that the builder edits."""

    hero: int
    make: Callable[[SeaMove, RollRequest], object]
    plan: Callable[[SeaTable, Hero, RollRequest], Plan] = plans.plan
    is_check: bool = False
    """Whether the skill, Trait and TN are the roller's to choose."""
    extras: Callable[[SeaTable, Hero, RollRequest], Sequence[Option]] = lambda table, hero, request: ()
    """More choices for this kind of roll. The value of each one picked is added to the request's tags."""
    saved_command: Callable[[SeaTable, RollRequest], SavedCommand | None] = lambda table, request: None
    to_beat: Callable[[SeaTable], int | None] = lambda table: None
    """The total of the roll that this one answers in a contest."""
    back: Route | None = None
    """Opens the card on which this roll was chosen."""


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
        return step(token, self.attempt.is_check, key)

    def with_defaults(self, table: SeaTable) -> _Draft:
        return self

    async def view(self, table: SeaTable) -> View[_Draft]:
        hero, request = table.must_control(table.character(self.attempt.hero)), self.request
        if self.attempt.is_check and not request.trait:
            return View(
                tr("{hero} rolls", hero=hero.name),
                [tr("Choose what to roll, to see the pool and its chance.")],
                _skills(table.content, hero),
            )
        try:
            view = await _preview(table, hero, self)
        except Refusal as refusal:
            view = View(f"{hero.name} {request.caption(table.content)}", refusal=refusal)
        return replace(view, menus=_menus(table, hero, self), buttons=_buttons(self), back=self.attempt.back)

    def make(self, move: SeaMove) -> None:
        self.attempt.make(move, self.request)

    def saved_command(self, table: SeaTable) -> SavedCommand | None:
        return self.attempt.saved_command(table, self.request)

    def alternatives(self, refusal: Forbidden) -> dict[str, _Draft]:
        return {}


async def open_builder(interaction: Interaction, attempt: Attempt, request: RollRequest | None = None) -> None:
    await builder.open_draft(interaction, _Draft(attempt, request or RollRequest()))


@action("sea.build")
async def step(interaction: Interaction, token: str, is_check: bool, key: str) -> None:
    def reopen(table: SeaTable) -> _Draft | Route | None:
        if not is_check:
            return None
        hero = table.active(table.seat)
        return _Draft(check(hero), RollRequest()) if hero else Route("sea.roll", ())

    await builder.step(interaction, token, key, reopen)


def check(hero: Hero) -> Attempt:
    """A roll of any skill or Trait, as /sea roll and /sea contest make it."""
    # Only the id, since a builder that is left open would keep the whole sheet in memory.
    key = hero.id
    return Attempt(
        key,
        lambda move, request: checks.roll_requested(move, key, request),
        checks.plan,
        is_check=True,
        saved_command=lambda table, request: check_command(table, table.character(key), request),
    )


def _chance(plan: Plan, rival: Plan | None, to_beat: int | None) -> str:
    own, *other = (Side(each.pool, each.explode_on, each.emphasis, each.lowest) for each in (plan, rival) if each)
    if rival:
        return tr(
            "{percent} chance against {rival}",
            percent=percent(RollAndKeep((own, *other), None, plan.called).chance() or 0),
            rival=rival.name,
        )
    if to_beat is not None:
        needed = to_beat + lead(plan.called)
        return tr(
            "{percent} chance of the {needed} that wins",
            percent=percent(odds.chance(plan.pool, needed, **own.manner)),
            needed=needed,
        )
    if plan.tn is None:
        return tr("{average:.1f} on average", average=odds.mean(plan.pool, **own.manner))
    return tr(
        "{percent} chance against TN {tn}", percent=percent(odds.chance(plan.pool, plan.tn, **own.manner)), tn=plan.tn
    )


async def _preview(table: SeaTable, hero: Hero, draft: _Draft) -> View[_Draft]:
    attempt, request, rival = draft.attempt, draft.request, None
    plan = attempt.plan(table, hero, request)
    lines: list[str] = [pool_text(table.content, plan), *map(text.quiet, working(plan))]
    if attempt.is_check and request.target:
        reply = checks.reply_to(table, hero, request)
        rival = plans.plan(table, table.character(request.target), reply)
        lines.append(tr("{rival} answers with {skill}", rival=rival.name, skill=reply.shown(table.content)))
    if plan.soul:
        lines.append(tr("Costs 1 Soul, of {soul}", soul=EffectiveStats(table.content, hero).soul))
    chance = await asyncio.to_thread(_chance, plan, rival, attempt.to_beat(table))
    for feature in casting.unreckoned(table.content, plan):
        # Translators: the chance does not count what this feature may do to the dice.
        chance = tr("{chance}, before {feature}", chance=chance, feature=feature)
    return View(f"{plan.name} {plan.title}", lines, chance=chance)


def _skills(content: Content, hero: Hero) -> list[EditMenu[_Draft]]:
    own, bare, unskilled = list[Option](), list[Option](), list[Option]()
    stats = EffectiveStats(content, hero)
    for choice in roll_requests.rollable(content, hero):
        name = roll_requests.split_emphasis(choice.value)[0]
        if rank := stats.rank(name):
            own.append(Option(choice.label, text.fit(choice.name, 100), tr("Rank {rank}", rank=rank)))
        else:
            (bare if name in (*traits.TRAITS, *traits.RINGS) else unskilled).append(Option(choice.label, choice.name))
    unskilled.sort(key=lambda item: names.fold(item.label))
    groups = ((tr("Your skills"), own), (tr("A Trait or Ring"), bare), (tr("Unskilled"), unskilled))
    return [EditMenu("skill", name, items, _with_skill, spread=True) for name, items in groups]


def _others(table: SeaTable, hero: Hero) -> list[Hero]:
    return [other for other in table.cast() if other.id != hero.id and not wounds.is_out(table, other)]


def _targets(table: SeaTable, hero: Hero, request: RollRequest) -> list[Option]:
    """A TN, a task or someone to contest with. Against… takes whatever does not fit."""
    tns = sorted({*_LADDER, *([] if request.tn is None else [request.tn])})
    items = [
        Option(tr("No TN"), _NO_TN),
        *(
            Option(tr("TN {tn}", tn=tn), str(tn), _DIFFICULTIES[tn]() if tn in _DIFFICULTIES else "", tn == request.tn)
            for tn in tns
        ),
    ]
    for task in (choice.value for choice in checks.tasks(table)):
        progress = tr("{progress} of {tn}", progress=task.progress, tn=task.tn)
        items.append(
            Option(tr("Towards {task}", task=task.name), f"task:{task.name}", progress, task.name == request.task)
        )
    for other in sorted(_others(table, hero), key=lambda other: other.is_players == hero.is_players):
        items.append(
            Option(
                tr("Contest with {character}", character=other.name),
                f"rival:{other.id}",
                selected=other.id == request.target,
            )
        )
    return items[:MENU_SIZE]


def _extras(table: SeaTable, hero: Hero, draft: _Draft) -> list[Option]:
    request, stats = draft.request, plans.stats_for(table, hero, draft.request.but(soul=""))
    items = [replace(item, selected=item.value in request.tags) for item in draft.attempt.extras(table, hero, request)]
    uses = {"dice": True, "skill": request.skill and not stats.rank(request.skill), "duty": hero.has("Paragon")}
    for use, said in SOUL_USES.items():
        if use == request.soul or (uses[use] and not points.soul_bar(stats)):
            items.append(
                Option(
                    tr("Soul: {use}", use=said()),
                    f"soul:{use}",
                    tr("1 of {soul} Soul Points", soul=stats.soul),
                    use == request.soul,
                )
            )
    for about, feature in stats.circumstances().items():
        shown = upper_first(labels.circumstance(about))
        note = "" if feature == shown else feature
        items.append(Option(shown, text.fit(f"about:{about}", 100), note, about in request.about))
    if draft.attempt.is_check:
        if not request.target:
            items.append(Option(tr("Keep the lowest dice"), "lowest", tr("To fail on purpose"), request.lowest))
        for other in _others(table, hero) if request.skill else ():
            if other.is_players == hero.is_players and (rank := checks.lent(table.content, other, request.skill)):
                items.append(
                    Option(
                        tr("{character} helps", character=other.name),
                        f"helper:{other.id}",
                        f"+{rank}",
                        other.id in request.helpers,
                    )
                )
    return items[:MENU_SIZE]


def _menus(table: SeaTable, hero: Hero, draft: _Draft) -> list[EditMenu[_Draft]]:
    request, menus = draft.request, []
    if draft.attempt.is_check:
        menus.append(EditMenu("target", tr("Choose the TN, or a rival"), _targets(table, hero, request), _with_target))
    if draft.attempt.is_check and request.skill:
        items = [
            Option(tr("With {trait}", trait=trait.label), trait.value, selected=trait.value == request.trait)
            for trait in traits.ROLLABLE
        ]
        menus.append(EditMenu("trait", tr("With which Trait?"), items, _with_trait))
    return [*menus, EditMenu("extras", tr("Add to the roll"), _extras(table, hero, draft), _with_extras, many=True)]


def _buttons(draft: _Draft) -> list[list[EditButton[_Draft] | FormButton[_Draft]]]:
    raises = draft.request.raises
    row: list[EditButton[_Draft] | FormButton[_Draft]] = [
        EditButton(
            "raise",
            tr_context("call one more Raise", "Raise"),
            _raising(1),
            disabled=raises >= roll_requests.MOST_RAISES,
        ),
        *(
            [EditButton("lower", tr_context("call one Raise fewer", "Lower ({raises})", raises=raises), _raising(-1))]
            if raises
            else []
        ),
        FormButton("bonus", tr("Bonus…"), _bonus_form, _with_bonus),
    ]
    if not draft.attempt.is_check:
        return [row]
    against = FormButton("against", tr("Against…"), _target_form, _with_typed_target)
    secret = EditButton("secret", tr("Secret: on") if draft.request.secret else tr("Secret"), _switch_secret)
    return [row, [against, secret, EditButton("back", tr("Back"), _without_skill)]]


def _with_skill(draft: _Draft, table: SeaTable, picked: Picked) -> _Draft:
    named = roll_requests.named(table.content, table.character(draft.attempt.hero), picked.values[0].removesuffix("…"))
    return draft.but(draft.request.but(skill=named.skill, trait=named.trait, emphasis=named.emphasis))


def _without_skill(draft: _Draft) -> _Draft:
    return draft.but(draft.request.but(skill="", trait="", emphasis="", about=(), soul="", helpers=()))


def _with_trait(draft: _Draft, table: SeaTable, picked: Picked) -> _Draft:
    return draft.but(draft.request.but(trait=picked.values[0]))


def _raising(by: int) -> Callable[[_Draft], _Draft]:
    def edit(draft: _Draft) -> _Draft:
        return draft.but(draft.request.but(raises=roll_requests.checked_raises(max(0, draft.request.raises + by))))

    return edit


def _switch_secret(draft: _Draft) -> _Draft:
    return draft.but(draft.request.but(secret=not draft.request.secret))


def _with_extras(draft: _Draft, table: SeaTable, picked: Picked) -> _Draft:
    request, hero, values = draft.request, table.character(draft.attempt.hero), picked.values
    own = [item.value for item in draft.attempt.extras(table, hero, request)]
    offered = plans.stats_for(table, hero, request.but(soul="")).circumstances()
    souls = [value.removeprefix("soul:") for value in values if value.startswith("soul:") and value not in own]
    request = request.but(
        # One point a roll, so the use just picked takes the place of the old one.
        soul=next((use for use in souls if use != request.soul), souls[0] if souls else ""),
        about=(
            *(about for about in request.about if about not in offered),
            *(about for about in offered if text.fit(f"about:{about}", 100) in values),
        ),
        tags=(*(tag for tag in request.tags if tag not in own), *(value for value in values if value in own)),
    )
    helpers = tuple(int(value.removeprefix("helper:")) for value in values if value.startswith("helper:"))
    return draft.but(request.but(lowest="lowest" in values, helpers=helpers) if draft.attempt.is_check else request)


def _bonus_form(draft: _Draft, table: SeaTable) -> Form:
    request = draft.request
    bonus = Field(
        "bonus", tr("Bonus"), tr("Dice or points, such as 1k0, -1k1 or +5"), typed_bonus(request), required=False
    )
    free = Field(
        "free", tr("Free Raises"), tr("Those that the GM grants"), str(request.free_raises or ""), required=False
    )
    return Form(tr("From the GM"), [bonus, free])


def _with_bonus(draft: _Draft, table: SeaTable, form: Mapping[str, str]) -> _Draft:
    request = draft.request
    parts = (
        *(part for part in request.parts if part.kind != "bonus"),
        *roll_requests.bonus_parts(form["bonus"].strip()),
    )
    try:
        free = int(form["free"].strip() or "0")
    except ValueError:
        raise Refusal(tr("The number of Free Raises must be a whole number. Type it in digits.")) from None
    return draft.but(request.but(parts=parts, free_raises=roll_requests.checked_raises(free)))


def _against(
    draft: _Draft, *, tn: int | None = None, task: str = "", rival: int | None = None, their_skill: str = ""
) -> _Draft:
    request = draft.request.but(tn=roll_requests.checked_tn(tn), task=task, target=rival, their_skill=their_skill)
    return draft.but(request.but(tags=checks.CONTEST, lowest=False) if rival else request.but(tags=()))


def _with_target(draft: _Draft, table: SeaTable, picked: Picked) -> _Draft:
    kind, _, name = picked.values[0].partition(":")
    if kind == "task":
        return _against(draft, task=name)
    if kind == "rival":
        return _against(draft, rival=int(name))
    return _against(draft, tn=None if kind == _NO_TN else int(kind))


def _target_form(draft: _Draft, table: SeaTable) -> Form:
    request, rival = draft.request, table.get(Hero, draft.request.target)
    now = rival.name if rival else "" if request.tn is None else str(request.tn)
    vs = Field("vs", tr("Against"), tr("A TN, or a character"), now, required=False)
    hint = tr("If it is a character; blank for the usual one")
    return Form(tr("Target"), [vs, Field("their_skill", tr("Their skill"), hint, request.their_skill, required=False)])


def _with_typed_target(draft: _Draft, table: SeaTable, form: Mapping[str, str]) -> _Draft:
    if (typed := form["vs"].strip()) and not typed.removeprefix("-").isdecimal():
        return _against(draft, rival=table.find(typed).id, their_skill=form["their_skill"].strip())
    return _against(draft, tn=int(typed) if typed else None)
