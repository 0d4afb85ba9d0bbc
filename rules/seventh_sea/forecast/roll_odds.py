"""A hero's own roll, and what a Soul Point or a Raise would do to it. Nothing is paid or thrown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rules.core import limits
from rules.core.errors import Refusal
from rules.dice.sums import number
from rules.language.translate import tr
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.roll_and_keep import NEVER
from rules.seventh_sea.rolling import checks, plans, roll_requests
from rules.seventh_sea.rolling.notation import RollAndKeep, Side
from rules.seventh_sea.rolling.plans import Plan, RollRequest
from rules.seventh_sea.rolling.roll_requests import RollOptions

AVERAGE_TN = 15

_TN = re.compile(r"(?:tn|vs)?[ :=]*(-?\d+)", re.IGNORECASE)

Variant = Literal["soul", "soul for rank", "one raise", "two raises", "soul and raise", "soul for duty"]


@dataclass(frozen=True, slots=True)
class Comparison:
    """A roll as it stands, beside each variant of it that the hero could choose."""

    hero: Hero
    request: RollRequest
    plain: Plan
    rival: tuple[RollRequest, Plan] | None
    """The other roll, in a contest."""
    variants: Mapping[Variant, Plan]
    barred: tuple[Refusal, ...]
    """Why Soul cannot be spent, and why no more Raises can be called, where that is so."""

    def formula(self, plan: Plan) -> RollAndKeep:
        """The plain roll or a variant, in the form whose chance can be counted."""
        if self.rival:
            return RollAndKeep((_side(plan), _side(self.rival[1])), None, plan.called)
        return RollAndKeep((_side(plan),), plan.tn)


def _side(plan: Plan) -> Side:
    return Side(plan.pool, plan.explode_on, plan.emphasis, plan.lowest)


def _variants(hero: Hero, request: RollRequest, plain: Plan) -> dict[Variant, RollRequest]:
    variants: dict[Variant, RollRequest] = {"soul": request.but(soul="dice")}
    if plain.explode_on == NEVER:
        variants["soul for rank"] = request.but(soul="skill")
    else:
        variants["one raise"] = request.but(raises=request.raises + 1)
        variants["two raises"] = request.but(raises=request.raises + 2)
        variants["soul and raise"] = request.but(raises=request.raises + 1, soul="dice")
    if hero.has("Paragon"):
        variants["soul for duty"] = request.but(soul="duty")
    return variants


def compare(table: SeaTable, skill: str, who: str = "", vs: str = "", raises: int = 0) -> Comparison:
    """`vs` is a TN, or the character to contest with."""
    hero, tn = checks.able(table, table.acting(who)), _TN.fullmatch(vs or str(AVERAGE_TN))
    rival = None
    if tn:
        options = RollOptions(tn=number(tn[1], tr("TN"), most=limits.AMOUNT), raises=raises)
        request = roll_requests.read(table, hero, skill, options)
    else:
        other = checks.able(table, table.find(vs))
        request, reply = checks.opposed(table, hero, other, skill, RollOptions(raises=raises))
        rival = reply, plans.plan(table, other, reply)
    plain = plans.plan(table, hero, request)
    allowed: dict[Variant, Plan] = {}
    barred: dict[bool, Refusal] = {}
    for variant, varied in _variants(hero, request, plain).items():
        try:
            allowed[variant] = plans.plan(table, hero, varied)
        except Refusal as refusal:
            # The first variant with Soul, and the first without, say why not. The rest would only say it again.
            if varied.soul != "duty":
                barred.setdefault(bool(varied.soul), refusal)
    causes = {refusal.code: refusal for refusal in barred.values()}
    return Comparison(hero, request, plain, rival, allowed, tuple(causes.values()))
