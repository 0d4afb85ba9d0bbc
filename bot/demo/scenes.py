"""What is ready at the practice table. It is set up with the same commands that people use."""

from typing import NamedTuple

from simcord import ChannelHandle, MemberActor

from bot.demo import seventh_sea


class Seating(NamedTuple):
    channel: ChannelHandle
    gm: MemberActor
    first: MemberActor
    second: MemberActor


async def _chronica_party(seating: Seating) -> None:
    channel, gm, first, second = seating
    await gm.slash(channel, "campaign start", game="chronica", name="The Salt Road")
    await first.slash(
        channel,
        "character create",
        name="Tibalt",
        mentors="thief; hunter; sailor",
        aspects="Roof-runner; Owes the wrong people; Soft on strays",
    )
    await second.slash(
        channel,
        "character create",
        name="Hawise",
        mentors="knight; guard; nun",
        aspects="Never leaves a friend; Blunt as a mallet; Raised in the saddle",
    )


async def _scene(seating: Seating) -> None:
    await _chronica_party(seating)
    channel, gm, first, _ = seating
    await gm.slash(channel, "scene start", name="The toll-house wall")
    await gm.slash(channel, "scene aspect", name="Sleet", die="d6", hinders="Climb")
    await gm.slash(channel, "npc add", name="Guard", die="d6", count=2)
    # The page has no emoji picker, but it can toggle a reaction that is already there.
    post = await first.send(channel, "Tibalt goes over the wall. (As the GM, tap the coin to give him 1 Ardor.)")
    await first.react(post, "🪙")
    await gm.slash(channel, "tracker")


async def _combat(seating: Seating) -> None:
    await _chronica_party(seating)
    channel, gm, *_ = seating
    await gm.slash(channel, "scene start", name="The ford")
    await gm.slash(channel, "scene aspect", name="Mud", die="d6", hinders="Dash")
    await gm.slash(channel, "npc add", name="Odo", template="young knight")
    await gm.slash(channel, "npc add", name="Spearman", die="d6", count=2)
    await gm.slash(channel, "conflict start", arena="combat", stakes="capture or escape")


SCENES = {"scene": _scene, "combat": _combat, "harbor": seventh_sea.harbor, "skirmish": seventh_sea.skirmish}
