"""7th Sea's part in /roll, /attack, /call and /heal, which do as their namesakes under /sea."""

from bot.ui.actions import Interaction
from bot.ui.moves import perform, play
from bot.ui.shared_options import AttackGiven, CallGiven, HealGiven, RollGiven
from cogs.seventh_sea.options import ROLL_SUGGESTIONS, SOUL_USES
from cogs.seventh_sea.rolling.commands import roll_contest, roll_or_build
from cogs.seventh_sea.rolling.saved_commands import attack_command
from cogs.seventh_sea.skirmish.options import ATTACK_SUGGESTIONS
from rules.core import limits, names
from rules.core.errors import Refusal
from rules.dice.sums import number
from rules.language.translate import tr
from rules.seventh_sea.adventuring import recovery
from rules.seventh_sea.rolling import calls, checks
from rules.seventh_sea.rolling.plans import SoulUse
from rules.seventh_sea.rolling.roll_requests import RollOptions
from rules.seventh_sea.skirmish import attacks
from rules.seventh_sea.skirmish.blows import AttackRequest

SUGGESTIONS = {**ROLL_SUGGESTIONS, **ATTACK_SUGGESTIONS}


def _soul(typed: str) -> SoulUse:
    return names.pick(typed, SOUL_USES, tr("use of Soul")) if typed else ""


def _tn_or_rival(given: RollGiven | CallGiven) -> tuple[int | None, str]:
    """A number in vs: is the TN, and anything else names a rival."""
    if given.vs and given.tn is not None:
        raise Refusal(tr("Both vs: and tn: say what the roll is against. Leave one out."))
    if given.vs.isdecimal():
        return number(given.vs, tr("TN"), least=0, most=limits.AMOUNT), ""
    return given.tn, given.vs


async def roll(interaction: Interaction, given: RollGiven) -> None:
    tn, rival = _tn_or_rival(given)
    how = RollOptions(
        trait=given.trait,
        tn=tn,
        raises=given.raises or 0,
        free_raises=given.free_raises or 0,
        soul=_soul(given.soul),
        about=given.about,
        bonus=given.bonus,
        lowest=given.lowest,
        secret=given.secret,
        helpers=given.helpers,
        task=given.task,
        their_skill=given.oppose,
        label=given.label,
    )
    if not rival:
        if given.oppose:
            raise Refusal(tr("Only a character can oppose a roll. Name one in vs:, or leave oppose: out."))
        await roll_or_build(interaction, given.who, given.skill, how)
    elif not given.skill or given.task or given.lowest:
        raise Refusal(
            tr("A contest needs its skill, and takes no task: or lowest:. Name a skill, and leave those out.")
        )
    else:
        await roll_contest(interaction, given.who, given.skill, rival, how)


async def attack(interaction: Interaction, given: AttackGiven) -> None:
    request = AttackRequest(
        weapon=given.weapon,
        maneuver=given.maneuver,
        raises=given.raises or 0,
        free_raises=given.free_raises or 0,
        soul=_soul(given.soul),
        about=given.about,
        bonus=given.bonus,
        feet=given.range or 0,
        arrow=given.arrow,
        gentle=given.gentle,
        cover=given.cover,
        cramped=given.reach or 0,
        label=given.label,
    )
    saved = attack_command(given.who, given.target, request)
    await perform(interaction, lambda move: attacks.attack(move, given.who, given.target, request), saved=saved)


async def call(interaction: Interaction, given: CallGiven) -> None:
    tn, rival = _tn_or_rival(given)
    if rival:
        raise Refusal(tr("In this game a call is against a TN. Give a number, or use /roll with vs: for a contest."))
    rule = checks.together if given.together else calls.call
    await play(interaction, rule, given.skill, given.who, tn=tn, secret=given.secret, label=given.label)


async def heal(interaction: Interaction, given: HealGiven) -> None:
    await play(
        interaction, recovery.treat, given.who, given.character, given.raises or 0, _soul(given.soul), given.label
    )
