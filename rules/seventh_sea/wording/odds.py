"""The words for a hero's own odds."""

from collections.abc import Mapping

from rules.dice.odds import Option, Options
from rules.language.translate import Message, tr
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.forecast.roll_odds import Comparison, Variant
from rules.seventh_sea.sorcery import casting
from rules.seventh_sea.wording.rolls import working

_LABELS: Mapping[Variant, Message] = {
    "soul": Message("1 Soul for +1k1"),
    "soul for rank": Message("1 Soul for rank 1"),
    "one raise": Message("One more Raise"),
    "two raises": Message("Two more Raises"),
    "soul and raise": Message("1 Soul and one more Raise"),
    "soul for duty": Message("1 Soul for no TN penalties"),
}


def _heading(content: Content, compared: Comparison, tn_assumed: bool) -> str:
    name, skill = compared.hero.name, compared.request.shown(content)
    if compared.rival:
        reply, plan = compared.rival
        return tr(
            "{name}'s {skill} against {rival}'s {rival_skill}",
            name=name,
            skill=skill,
            rival=plan.name,
            rival_skill=reply.shown(content),
        )
    if tn_assumed:
        return tr(
            "{name}'s {skill} against TN {tn} (set another with vs:)", name=name, skill=skill, tn=compared.plain.tn
        )
    return tr("{name}'s {skill} against TN {tn}", name=name, skill=skill, tn=compared.plain.tn)


def options(content: Content, compared: Comparison, *, tn_assumed: bool) -> Options:
    plain, stats = compared.plain, EffectiveStats(content, compared.hero)
    others = (Option(_LABELS[key](), _LABELS[key](), compared.formula(plan)) for key, plan in compared.variants.items())
    rolled = [plain, compared.rival[1]] if compared.rival else [plain]
    left_out = (
        tr("{feature} is not counted.", feature=name) for plan in rolled for name in casting.unreckoned(content, plan)
    )
    # A refusal's advice is for someone who is rolling, so only its cause is shown.
    causes = (refusal.cause for refusal in compared.barred)
    notes = (*left_out, *causes, tr("Soul {soul}/{soul_most}", soul=stats.soul, soul_most=stats.soul_most))
    lines = (_heading(content, compared, tn_assumed), *working(plain))
    return Options(lines, compared.formula(plain), tuple(others), notes)
