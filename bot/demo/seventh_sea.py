"""Legend of the 7th Sea at the practice table."""

from bot.demo.seating import Seating
from rules.language.translate import tr
from rules.seventh_sea.game import SEVENTH_SEA


async def _party(seating: Seating) -> None:
    *_, channel, gm, first, second = seating
    await seating.clear_channel()
    await gm.slash(channel, "campaign start", game="seventh-sea", name=tr("The Widow's Wake"))
    for player, name, kind in ((first, "Inés", "Fencer"), (second, "Bram", "Sailor")):
        ready = SEVENTH_SEA.house.book.ready_made[kind]
        await player.slash(channel, "character create", name=name, choices=ready.choices, buy=ready.buy)


async def harbor(seating: Seating) -> None:
    await _party(seating)
    channel, gm, first = seating.channel, seating.gm, seating.first
    await gm.slash(channel, "scene start", name=tr("The customs quay"))
    await gm.slash(channel, "scene aspect", name=tr("A loaded crane swings over the water"))
    await gm.slash(channel, "npc add", name=tr("Guard"), template="Guard", count=2)
    await gm.slash(channel, "sea xp", award=6, why=tr("the voyage here"))
    # The page has no emoji picker, but it can toggle a reaction that is already there.
    post = await first.send(
        channel, tr("Inés bows to the guards. (As the GM, tap the coin to give her 1 Drama Point.)")
    )
    await first.react(post, "🪙")
    await gm.slash(channel, "sea call", skill="Athletics", tn=15, label=tr("Leap aboard before she casts off"))
    await gm.slash(channel, "tracker")


async def skirmish(seating: Seating) -> None:
    await _party(seating)
    channel, gm = seating.channel, seating.gm
    await gm.slash(channel, "scene start", name=tr("The Drowned Bell"))
    await gm.slash(channel, "npc add", name=tr("Captain Roque"), template="Duelist", sheet="Flaw: Arrogant")
    await gm.slash(channel, "npc add", name=tr("Thug"), template="Thug", count=3)
    await gm.slash(channel, "skirmish start")
