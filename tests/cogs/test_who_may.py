"""Every command and every button, tried by people whose business it is not.

The commands come from the tree, and the buttons from the cards and the registry, so a new one is covered at once.
It must then change nothing but the outsider's own records, or be listed here.
"""

import random
from dataclasses import replace

import pytest

from rules.core.campaign import Actor, Prompt, changes
from rules.seventh_sea.rolling.rolls import Recent
from tests.explorer import ENDS_THE_GAME, Explorer, action_of, components, registered
from tests.stages import SECRET, STAGES

ANYONE = {"character create"}
"""What someone with no place in the campaign may do to it."""
A_PLAYER = ANYONE | {
    "compel",
    "fleet add",
    "ship add",
    "ship edit",
    "ship range",
    "ship roll",
    "ship tactic",
    "sea.ship.adopt",
}
"""What Hawise's player may do, although each command is aimed at Wat wherever it can be. The ship is the party's."""

# Options that chance would seldom hit upon.
EXAMPLES = {
    "campaign options": {"name": "Mine now"},
    "campaign link": {"remove": True},
    "character edit": {"name": "Renamed"},
    # Anyone may treat Wat. Only his player may have him do the treating.
    "heal": {"as": "Wat"},
    "house options": {"wounds": 3},
    "npc add": {"name": "Rat", "die": "d4"},
    "npc edit": {"character": "Guard", "name": "Renamed"},
    "npc reveal": {"character": SECRET},
}
NAMES_THE_ACTOR = ("as", "character", "who")
REROLLS = {"sea.reroll", "sea.reroll.chosen"}
ONLY_FOR_ONESELF = "privacy.erase"


def own_business(person, before, after):
    """Whether they changed only their own records, or answered a question that was put to their character."""
    seat, changed = after.seats.get(person.id, 0), changes(before, after)
    asked = [wait.character for _, old, _ in changed if isinstance(old, Prompt) for wait in old.waits]
    if any(key and before.record(key).seat == seat for key in asked):
        return True
    return {getattr(old or new, "seat", None) for _, old, new in changed} == {seat}


def own_reroll(person, name, before, after):
    """Whether they threw their own roll again, which gives the GM a Drama Point and may change whose turn it is."""
    rolled = [old.character for _, old, _ in changes(before, after) if isinstance(old, Recent)]
    return name in REROLLS and {before.record(key).seat for key in rolled} == {after.seats.get(person.id, 0)}


class Trial:
    def __init__(self, table, game, outsiders):
        self.table, self.outsiders = table, outsiders
        self.explorer = Explorer(table, game, seed=1)
        self.anchor = table.public()[0]
        self.trespasses, self.worked, self.pressed = set(), set(), {ONLY_FOR_ONESELF}

    async def rewind(self, to):
        def rule(move):
            records_by_kind = {kind: to.records_by_kind.get(kind, {}) for kind in move.campaign.records_by_kind}
            move.campaign = replace(move.campaign, records_by_kind=records_by_kind, seats=to.seats)

        if changes(to, self.explorer.campaign):
            who = Actor(user=self.table.gm.id, channel=self.table.channel.id)
            await self.table.bot.play.commit(to.id, who, rule, None)

    async def by_outsiders(self, name, deed, typed):
        """Note whatever an outsider changes, or learns of the hidden character."""
        for role, (person, allowed) in self.outsiders.items():
            before, seen, after = self.explorer.campaign, await deed(person), self.explorer.campaign
            theirs = own_business(person, before, after) or own_reroll(person, name, before, after)
            if after.moves > before.moves and name not in allowed and not theirs:
                self.trespasses.add(f"{role}: {name}")
            if seen and seen.id and SECRET not in str(typed):
                files = [await file.read() for file in seen.message.attachments]
                if SECRET in f"{seen!r} {seen.menus} {files}":
                    self.trespasses.add(f"{role} learns the secret: {name}")
            await self.rewind(before)

    async def aimed_at_wat(self, command):
        """Also what each list of names offers to a player."""
        aim = {}
        for parameter in command.parameters:
            if parameter.autocomplete and parameter.display_name in (*NAMES_THE_ACTOR, "target", "vs", "against"):
                offered = await self.explorer.offers(self.table.hawise, command, parameter, {})
                if SECRET in str(offered):
                    self.trespasses.add(f"a player is offered the secret: {command.qualified_name}")
                if parameter.display_name in NAMES_THE_ACTOR and not aim:
                    aim[parameter.display_name] = "Guard" if command.qualified_name.startswith("npc") else "Wat"
        return aim

    async def command(self, command):
        """Look for options with which it works for its rightful user, and have the outsiders try those."""
        explorer, name, start = self.explorer, command.qualified_name, self.explorer.campaign
        aim = await self.aimed_at_wat(command)
        for person in (self.table.gm, self.table.gm, self.table.wat)[: 3 if command.parameters else 1]:
            options = aim | EXAMPLES[name] if name in EXAMPLES else await explorer.options(person, command, **aim)
            seen = None if name == "campaign gm" else await explorer.run(person, name, options)
            if explorer.campaign.moves > start.moves or (seen and seen.id and components(seen)):
                self.worked.add(name)
                await self.card(person, seen)
                break
        await self.rewind(start)
        await self.by_outsiders(name, lambda person: explorer.run(person, name, options), options)

    async def card(self, owner, seen, depth=2):
        """Discord shows a private card to nobody else, so its ids are sent as if they were on a public one."""
        start = self.explorer.campaign
        for item in components(seen) if seen and seen.id else ():
            if (name := action_of(item)) not in self.pressed:
                self.pressed.add(name)
                values, on = self.explorer.choose(item), self.anchor if seen.private else seen
                await self.by_outsiders(name, lambda person, a=(on, item, values): self.press(person, *a), values)
                if depth and name not in ENDS_THE_GAME:
                    await self.card(owner, await self.press(owner, seen, item, values), depth - 1)
                    await self.rewind(start)

    async def press(self, person, seen, item, values=None):
        answer = await self.explorer.use(person, seen, item, values)
        return await self.explorer.fill(person, answer) if answer and answer.result.modal else answer


@pytest.mark.parametrize("game", STAGES)
async def test_outsiders_change_nothing_and_learn_no_secret(server, dice, game):
    dice.loose = random.Random(1)
    await STAGES[game](server, fighting=True)
    rival = server.new_person("rival")
    at_home = rival.at(server.new_channel("elsewhere"))
    await at_home.does("campaign start", game=game)
    theirs = (await server.stored(at_home)).campaign
    outsiders = {
        "a stranger": (server.stranger, ANYONE),
        "another campaign's GM": (rival, ANYONE),
        "another player": (server.hawise, A_PLAYER),
    }
    trial = Trial(server, game, outsiders)
    explorer = trial.explorer
    for card in server.public():
        await trial.card(server.gm, card)
    for command in explorer.commands:
        await trial.command(command)
    others = [record.id for record in explorer.campaign.records() if getattr(record, "name", "") != "Hawise"]
    for action in registered():
        if action.name not in trial.pressed:
            item = explorer.invented(action, others)
            await trial.by_outsiders(action.name, lambda person, i=item: trial.press(person, trial.anchor, i), "")

    assert not trial.trespasses, "\n".join(sorted(trial.trespasses))
    assert not explorer.faults, explorer.report()
    assert (await server.stored(at_home)).campaign == theirs
    # A command that nobody can make work here would refuse an outsider for any reason at all.
    assert len(trial.worked) > len(explorer.commands) / 3
