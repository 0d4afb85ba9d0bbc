"""7th Sea's share of /house: effects, the book's blanks, house rules and the table's options."""

from collections.abc import Sequence
from typing import Literal

from discord import app_commands
from discord.app_commands import Transform

from bot.cards.card import Button, Option, Row
from bot.cards.routes import Route
from bot.ui import replies
from bot.ui.actions import Interaction, action, filled
from bot.ui.forms import Field, show_form
from bot.ui.moves import play
from cogs.campaign.house import house_group
from cogs.common.cog import command
from cogs.seventh_sea import options as offer
from rules.core import names
from rules.core.errors import Refusal
from rules.core.events import Event
from rules.core.table import ref
from rules.house import editing, entries
from rules.house.entries import HouseEntry
from rules.house.events import SettingChanged
from rules.language import languages
from rules.language.translate import tr, tr_name
from rules.seventh_sea.adventuring import optional_rules
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.swordsman_schools import RANKS
from rules.seventh_sea.effects.house_rules import HouseRule, RuleWritten
from rules.seventh_sea.house import blanks, entry_effects
from rules.seventh_sea.house.blanks import RuleRequest
from rules.seventh_sea.house.entry_effects import Target
from rules.seventh_sea.house.house_effects import DURATIONS, FIELDS, KINDS, MOMENTS

Nameable = Transform[
    str, offer.SeaOffer(lambda table, given: [*blanks.nameable(table), *entry_effects.targets(table)], free=True)
]
EffectKind = Transform[str, offer.SeaOffer(lambda table, given: catalogue.words(KINDS))]
Moment = Transform[str, offer.SeaOffer(lambda table, given: catalogue.words(MOMENTS))]
Duration = Transform[str, offer.SeaOffer(lambda table, given: catalogue.words(DURATIONS))]
Period = Transform[str, offer.SeaOffer(lambda table, given: catalogue.words(blanks.PERIODS))]

_WHAT = "Such as +1k0, TN -5, Armor TN +5, Drama +1 or Dazed, by its kind"
_WHEN = "Only for these, such as damage; Rapier or Saber; not Prone; if outnumbered"
_ON = "When it takes effect (default: always, or when used if it has a cost)"
_LASTS = "How long it holds once begun (default: the scene)"


def _entry_buttons(table: SeaTable, event: SettingChanged) -> list[Button]:
    """After one entry is added or changed, a way to give it effects."""
    if len(event.changes) > 1 or event.changes[0].verb not in ("added", "changed"):
        return []
    changed = next(
        (c.value for c in editing.choices(table, editing.own(table)) if c.label == event.changes[0].label), None
    )
    if changed is None:
        return []
    record, targets = entries.stored(table.campaign)[changed], entry_effects.targets_in(changed)
    labels = (
        [tr("{rank} effect (GM)", rank=tr_name(rank)) for rank in RANKS]
        if len(targets) > 1
        else [tr("Add an effect (GM)")]
    )
    return [Button(labels[each.technique], ask_entry_effect(record.id, each.technique)) for each in targets]


def follow_ups(table: SeaTable, events: Sequence[Event]) -> list[Row]:
    rules: list[Row] = [
        [Button(tr("Add an effect (GM)"), ask_effect(e.rule))] for e in events if isinstance(e, RuleWritten)
    ]
    return [*rules, *(row for e in events if isinstance(e, SettingChanged) and (row := _entry_buttons(table, e)))]


@action("sea.house.ask")
async def ask_effect(interaction: Interaction, rule_id: int) -> None:
    table = await replies.current_table(interaction)
    table.gm_only(tr("Only the GM can make house rules."))
    rule: HouseRule = names.pick(ref(rule_id), blanks.made(table), tr("house rule"))
    await _show_effect_form(interaction, rule.feature.label, add_effect(rule_id))


async def _show_effect_form(interaction: Interaction, title: str, route: Route) -> None:
    # Its hints are the descriptions of /house effect's options.
    hint = languages.current().commands.gettext
    await show_form(
        interaction,
        title,
        route,
        Field(
            "kind",
            FIELDS["kind"](),
            options=[
                Option(tr_name(name), name, tr("Typed as {example}", example=kind.example))
                for name, kind in KINDS.items()
            ],
        ),
        Field("what", FIELDS["what"](), hint(_WHAT), limit=300),
        Field("when", FIELDS["when"](), hint(_WHEN), required=False, limit=300),
        Field(
            "on", FIELDS["on"](), hint(_ON), required=False, options=[Option(tr_name(name), name) for name in MOMENTS]
        ),
        Field(
            "lasts",
            FIELDS["lasts"](),
            hint(_LASTS),
            required=False,
            options=[Option(tr_name(name), name) for name in DURATIONS],
        ),
    )


@action("sea.house.effect")
async def add_effect(interaction: Interaction, rule_id: int) -> None:
    await play(interaction, blanks.add_effect, ref(rule_id), **filled(interaction))


def _target(table: SeaTable, record_id: int, technique: int) -> Target:
    table.gm_only(tr("Only the GM can change the setting."))
    record = table.campaign.record(record_id)
    if not isinstance(record, HouseEntry) or record.entry.removed:
        raise Refusal(tr("That entry has left the setting. /house list shows what it has."))
    return Target(record.entry.ref, technique)


@action("sea.entry.ask")
async def ask_entry_effect(interaction: Interaction, record_id: int, technique: int) -> None:
    table = await replies.current_table(interaction)
    feature = entry_effects.feature_of(table.content, _target(table, record_id, technique))
    await _show_effect_form(interaction, feature.label, add_entry_effect(record_id, technique))


@action("sea.entry.effect")
async def add_entry_effect(interaction: Interaction, record_id: int, technique: int) -> None:
    target = _target(await replies.current_table(interaction), record_id, technique)
    await play(interaction, entry_effects.add_effect, target, **filled(interaction))


class HouseRules(offer.SeaCog):
    house = house_group()

    @command(house)
    @app_commands.describe(
        name="One of the book's blanks, a technique or Advantage, or a new rule's name",
        note="What it does, in words",
        kind="For a new rule of your own: what it is",
        xp="What it costs, or what a Disadvantage pays",
        soul="Soul Points for each use",
        drama="Drama Points for each use",
        actions="For each use: 0 is Free, 1 Simple and 2 Complex",
        uses="How many uses; 0 for no limit",
        per="When the uses come back (default: session)",
    )
    async def rule(
        self,
        interaction: Interaction,
        name: Nameable,
        note: str = "",
        kind: Literal["Advantage", "Disadvantage", "technique"] | None = None,
        xp: int | None = None,
        soul: int | None = None,
        drama: int | None = None,
        actions: int | None = None,
        uses: int | None = None,
        per: Period = "",
    ) -> None:
        """7th Sea: fill a blank, make a house rule, or say what using something costs (GM)."""
        await play(
            interaction,
            blanks.write,
            RuleRequest(name, note=note, kind=kind, xp=xp, soul=soul, drama=drama, actions=actions, uses=uses, per=per),
        )

    @command(house)
    @app_commands.describe(
        rule="A technique, Advantage, weapon or house rule, or one of the book's blanks",
        kind="The kind of effect",
        what=_WHAT,
        when=_WHEN,
        on=_ON,
        lasts=_LASTS,
    )
    async def effect(
        self,
        interaction: Interaction,
        rule: Nameable,
        kind: EffectKind,
        what: str,
        when: str = "",
        on: Moment = "",
        lasts: Duration = "",
    ) -> None:
        """7th Sea: add an effect that changes rolls or the sheet (GM)."""
        await play(interaction, blanks.add_effect, rule, kind, what, when, on, lasts)

    @command(house)
    @app_commands.describe(
        odd_die="An odd die past ten is worth +2, where the book loses it",
        counter_rerolls="A hero's reroll waits for you to allow or counter it",
        wounds="Each wound level after Healthy holds Land times this, from 2 to 5",
    )
    async def options(
        self,
        interaction: Interaction,
        odd_die: bool | None = None,
        counter_rerolls: bool | None = None,
        wounds: int | None = None,
    ) -> None:
        """7th Sea: choose among the optional rules (GM)."""
        await play(
            interaction, optional_rules.set_options, odd_die=odd_die, counter_rerolls=counter_rerolls, wounds=wounds
        )
