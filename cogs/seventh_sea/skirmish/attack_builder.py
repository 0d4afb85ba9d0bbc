"""An attack in the roll builder: its maneuvers and circumstances, and its chance, before anything is paid."""

from dataclasses import dataclass, replace

from bot.cards import text
from bot.cards.card import Option
from bot.cards.routes import Route
from bot.ui import replies
from bot.ui.actions import Interaction
from cogs.seventh_sea.rolling import builder
from cogs.seventh_sea.rolling.saved_commands import attack_command, typed_bonus
from rules.core.saved_commands import SavedCommand
from rules.language.formats import upper_first
from rules.language.translate import tr, tr_context, tr_plural, tr_text
from rules.seventh_sea.character import arms
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import labels
from rules.seventh_sea.rolling import plans
from rules.seventh_sea.rolling.plans import Plan, RollRequest
from rules.seventh_sea.skirmish import attacks, blows
from rules.seventh_sea.skirmish.blows import AttackRequest, Blow
from rules.seventh_sea.wording.attacks import manner
from rules.seventh_sea.wording.rolls import working

_THROW, _GENTLE = "pick:throw", "pick:gentle"
_MOST_NAMED = 10


def _picked(request: RollRequest, kind: str) -> list[str]:
    return [tag.removeprefix(f"pick {kind}:") for tag in request.tags if tag.startswith(f"pick {kind}:")]


def _title(target: str, how: str) -> str:
    if not how:
        return tr_context("after a name", "attacks {target}", target=target)
    # Translators: {manner} is such as "with Rapier: Feint, 1 Raise", or "unarmed".
    return tr_context("after a name", "attacks {target} {manner}", target=target, manner=how)


@dataclass(frozen=True)
class _Attack:
    """An attack being built. The builder's Raises go to damage, since each maneuver adds its own."""

    who: str
    target: str
    given: AttackRequest
    """The weapon, and the range, cover and Reach that were typed in a form first."""

    def _declared(self, request: RollRequest) -> AttackRequest:
        return replace(
            self.given,
            maneuver="; ".join(_picked(request, "maneuver")),
            arrow=next(reversed(_picked(request, "arrow")), ""),
            raises=request.raises,
            free_raises=request.free_raises,
            soul=request.soul,
            about="; ".join([*request.about, *_picked(request, "about")]),
            bonus=typed_bonus(request),
            throw=_THROW in request.tags,
            gentle=_GENTLE in request.tags,
            label=request.label,
        )

    def blow(self, table: SeaTable, hero: Hero, request: RollRequest) -> Blow:
        return blows.declare(table, hero, attacks.foes(table, hero, self.target)[0], self._declared(request))

    def make(self, move: SeaMove, request: RollRequest) -> None:
        attacks.attack(move, self.who, self.target, self._declared(request))

    def plan(self, table: SeaTable, hero: Hero, request: RollRequest) -> Plan:
        blow = self.blow(table, hero, request)
        attacks.check(table, blow)
        plan, damage = blows.attack_plan(table, blow), blows.damage_plan(table, blow)
        harmless = blows.attacker_stats(table, blow).flag("no damage")
        dealt = (
            tr("No damage")
            if harmless
            else tr("Damage {damage}", damage=damage if isinstance(damage, int) else working(damage)[0])
        )
        title = _title(table.character(blow.target).name, manner(table.content, blow))
        return plan.but(title=title, notes=(*plan.notes, dealt))

    def extras(self, table: SeaTable, hero: Hero, request: RollRequest) -> list[Option]:
        blow = self.blow(
            table, hero, request.but(about=(), tags=tuple(t for t in request.tags if "pick about" not in t))
        )
        entry, items = arms.weapon(table.content, blow.weapon), []
        for choice in attacks.open_maneuvers(table, hero, table.character(blow.target), self.given.weapon):
            maneuver = choice.value
            label = maneuver.label + (f" ({plans.raises_text(maneuver.raises)})" if maneuver.raises else "")
            items.append(Option(label, f"pick maneuver:{maneuver.id}", tr_text(maneuver.note)))
        items += (
            [Option(tr("Throw it"), _THROW, tr_plural("Up to {count} foot", "Up to {count} feet", entry.thrown))]
            if entry.thrown
            else []
        )
        special = blows.arrows(table.content, hero)[1:] if blow.arrow else []
        items += [Option(arrow.label, f"pick arrow:{arrow.value}") for arrow in special]
        shown = plans.stats_for(table, hero, request).circumstances()
        for about, why in blows.circumstances(table, blow).items():
            if about not in shown:
                items.append(Option(upper_first(labels.circumstance(about)), text.fit(f"pick about:{about}", 100), why))
        return [*items, Option(tr("Pull the blow"), _GENTLE, tr("Keep the lowest damage dice"))]

    def saved_command(self, table: SeaTable, request: RollRequest) -> SavedCommand:
        """The attack as /sea attack, with names in place of ids, since people read their macros."""
        gang, own = attacks.attackers(table, self.who), table.active(table.seat)
        weapon = next(
            (c.name for c in blows.weapons(table.content, gang[0]) if c.key == self.given.weapon), self.given.weapon
        )
        who = "" if gang == [own] and not table.is_gm else gang[0].group if gang[1:] else gang[0].name
        marked = attacks.foes(table, gang[0], self.target)
        target = self.target if marked[_MOST_NAMED:] else "; ".join(foe.name for foe in marked)
        declared = replace(self._declared(request), weapon=weapon)
        if declared.throw:
            # The command throws a weapon by giving a range.
            declared = replace(declared, feet=self.blow(table, gang[0], request).feet, throw=False)
        return attack_command(who or "", target, declared)


async def open_builder(interaction: Interaction, who: str, target: str, given: AttackRequest, back: Route) -> None:
    table, attack = await replies.current_table(interaction), _Attack(who, target, given)
    hero = attacks.attackers(table, who)[0]
    blow = attack.blow(table, hero, RollRequest())
    tags = ("roll:attack", *([f"pick maneuver:{given.maneuver}"] if given.maneuver else []))
    request = blows.weapon_request(table.content, hero, blow.weapon, ranged=blow.ranged(table.content)).but(
        tags=tags, title=tr_context("after a name", "attacks"), label=given.label
    )
    attempt = builder.Attempt(
        hero.id, attack.make, attack.plan, extras=attack.extras, saved_command=attack.saved_command, back=back
    )
    await builder.open_builder(interaction, attempt, request)
