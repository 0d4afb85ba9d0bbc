"""/forecast: how a fight is likely to go, for the GM's eyes only."""

import time
from collections.abc import Sequence

from discord import app_commands

from bot import forecasting
from bot.cards import gauges, text
from bot.cards.card import Button, Card
from bot.ui import replies
from bot.ui.actions import Interaction, action
from cogs.common import options
from cogs.common.cog import Cog, command
from rules.core.errors import Refusal
from rules.forecast import simulations, wording
from rules.forecast.simulations import ForecastRequest, Outcome, Scenario
from rules.language.translate import tr, tr_plural

REDRAW = 1.5
"""Seconds between one report of progress and the next."""
MOST_AT_ONCE = 4

_running: set[int] = set()


def _progress(scenario: Scenario, played: int, seconds: float) -> Card:
    bar = gauges.bar(round(100 * max(played / simulations.FIGHTS, seconds / forecasting.MOST_SECONDS)), 100)
    return Card(
        scenario.fight.playing(),
        [bar + " " + tr_plural("{count:,} fight so far", "{count:,} fights so far", played)],
    )


def _result(
    interaction: Interaction, request: ForecastRequest, scenario: Scenario, outcomes: Sequence[Outcome]
) -> Card:
    report = wording.report(scenario, outcomes)
    lines = [*report.chances, "", text.bold(tr("At the end, on average")), *report.tolls]
    buttons = (
        [Button(tr("Play every rule (slower)"), thoroughly(interaction.client.hold(request)))]
        if scenario.unfollowed
        else []
    )
    return Card(report.headline, lines, [buttons], question=report.caveats)


async def _redraw(interaction: Interaction, card: Card) -> None:
    await interaction.edit_original_response(**interaction.client.render(card, replies.campaign_here(interaction)))


async def _forecast(interaction: Interaction, request: ForecastRequest) -> None:
    table = await replies.current_table(interaction)
    simulation = table.game.odds.set_up_fight(table, request)
    if table.campaign.id in _running or len(_running) >= MOST_AT_ONCE:
        raise Refusal(
            tr(
                "I am still playing out an earlier forecast. Ask again in {seconds} seconds.",
                seconds=forecasting.MOST_SECONDS,
            )
        )
    _running.add(table.campaign.id)
    outcomes: list[Outcome] = []
    started = shown = time.perf_counter()
    try:
        await replies.whisper(interaction, _progress(simulation.scenario, 0, 0))
        async for played in forecasting.play_out(simulation, table.campaign.server):
            outcomes += played
            if time.perf_counter() - shown >= REDRAW and len(outcomes) < simulations.FIGHTS:
                shown = time.perf_counter()
                await _redraw(interaction, _progress(simulation.scenario, len(outcomes), shown - started))
    finally:
        _running.discard(table.campaign.id)
    await _redraw(interaction, _result(interaction, request, simulation.scenario, outcomes))


@action("forecast.thorough")
async def thoroughly(interaction: Interaction, token: str) -> None:
    request = interaction.client.held.get(token)
    if not isinstance(request, ForecastRequest):
        raise Refusal(tr("That forecast was lost in a restart or left too long. Use /forecast again."))
    await _forecast(interaction, request._replace(thorough=True))


class Forecasts(Cog):
    @command()
    @app_commands.describe(
        who="One side (default: the players' characters)",
        against="The other side (default: your characters in the scene, hidden ones too)",
        scene="A scene that you are preparing (default: the one in play)",
        arena="Chronica: the kind of conflict (default: the one under way, or combat)",
    )
    @app_commands.choices(
        arena=[app_commands.Choice(name=arena, value=arena) for arena in ("combat", "parley", "subterfuge")]
    )
    async def forecast(
        self,
        interaction: Interaction,
        who: options.Crowd = "",
        against: options.Crowd = "",
        scene: options.PreparedScene = "",
        arena: str = "",
    ) -> None:
        """See privately how a fight is likely to go. It changes nothing (GM)."""
        await _forecast(interaction, ForecastRequest(who, against, scene, arena))
