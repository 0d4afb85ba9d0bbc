"""What is ready at the practice table. It is set up with the same commands that people use."""

from bot.cards import text
from bot.demo import seventh_sea, tour
from bot.demo.seating import Seating
from rules.language.translate import tr


async def _chronica_party(seating: Seating) -> None:
    *_, channel, gm, first, second = seating
    await seating.clear_channel()
    await gm.slash(channel, "campaign start", game="chronica", name=tr("The Salt Road"))
    await first.slash(
        channel,
        "character create",
        name="Tibalt",
        mentors="thief; hunter; sailor",
        aspects="; ".join([tr("Roof-runner"), tr("Owes the wrong people"), tour.ASPECT()]),
    )
    await second.slash(
        channel,
        "character create",
        name="Hawise",
        mentors="knight; guard; nun",
        aspects="; ".join([tr("Never leaves a friend"), tr("Blunt as a mallet"), tr("Raised in the saddle")]),
    )


async def _toll_house(seating: Seating) -> None:
    await _chronica_party(seating)
    channel, gm = seating.channel, seating.gm
    await gm.slash(channel, "scene start", name=tr("The toll-house wall"))
    await gm.slash(channel, "scene aspect", name=tr("Sleet"), die="d6", hinders="Climb")
    await gm.slash(channel, "npc add", name=tr("Guard"), die="d6", count=2)


async def _tour(seating: Seating) -> None:
    await _toll_house(seating)
    letter = "\n\n".join(
        [
            text.quiet(tr("Let the salt carts through unsearched on Friday. Burn this.")),
            tr("It bears the abbot's seal."),
        ]
    )
    await seating.gm.slash(seating.channel, "note add", title=tour.HANDOUT(), text=letter)
    await seating.clear_channel()
    await seating.bot.add_cog(tour.Tour(seating.bot, seating.channel.id))
    await seating.env.settle()


async def _welcome(_: Seating) -> None:
    """Nothing is set up: the bot has greeted the server by itself."""


async def _scene(seating: Seating) -> None:
    await _toll_house(seating)
    channel, gm, first = seating.channel, seating.gm, seating.first
    # The page has no emoji picker, but it can toggle a reaction that is already there.
    post = await first.send(channel, tr("Tibalt goes over the wall. (As the GM, tap the coin to give him 1 Ardor.)"))
    await first.react(post, "🪙")
    await gm.slash(channel, "tracker")


async def _combat(seating: Seating) -> None:
    await _chronica_party(seating)
    channel, gm = seating.channel, seating.gm
    await gm.slash(channel, "scene start", name=tr("The ford"))
    await gm.slash(channel, "scene aspect", name=tr("Mud"), die="d6", hinders="Dash")
    await gm.slash(channel, "npc add", name="Odo", template="young knight")
    await gm.slash(channel, "npc add", name=tr("Spearman"), die="d6", count=2)
    await gm.slash(channel, "conflict start", arena="combat", stakes=tr("capture or escape"))


SCENES = {
    "tour": _tour,
    "welcome": _welcome,
    "scene": _scene,
    "combat": _combat,
    "harbor": seventh_sea.harbor,
    "skirmish": seventh_sea.skirmish,
}
