"""The phrases from which the description of an effect is made. An `amount` is a number or a formula."""

from collections.abc import Mapping

from rules.language.translate import Message
from rules.seventh_sea.content.effects import Act, FlagName, GrantName, Span, Trigger

TRIGGERS: Mapping[Trigger, Message] = {
    # Translators: this and the phrases after it say when an effect happens, as in "After you hit: +1 Drama".
    "use": Message("when used"),
    "bought": Message("when bought"),
    "session": Message("each session"),
    "month": Message("each month"),
    "skirmish": Message("as a skirmish starts"),
    "round": Message("as a round starts"),
    "turn": Message("as your turn starts"),
    "round end": Message("as a round ends"),
    "hit": Message("after you hit"),
    "miss": Message("after you miss"),
    "was hit": Message("after you are hit"),
    "was missed": Message("after you are missed"),
    "parried": Message("after you parry"),
    "dying": Message("when you would die"),
    "dash": Message("after a Simple move"),
    "acted": Message("after you act"),
    "attacked": Message("after you attack"),
    "damaging": Message("after a hit, in place of the Damage Roll"),
    "wounding": Message("just before you take Wounds"),
    "bested": Message("after a round in which you hit a foe who did not hit you"),
    "always": Message("at any time"),
}
UNTIL: Mapping[Trigger, Message] = {
    # Translators: these follow how long an effect lasts, as in "for the round or until you act".
    "acted": Message("or until you act"),
    "attacked": Message("or until you attack"),
    "was hit": Message("or until you are hit"),
}
SPANS: Mapping[Span, Message] = {
    "turn": Message("until the next turn starts"),
    "this turn": Message("for this turn"),
    "next turn": Message("until the next turn ends"),
    "round": Message("for the round"),
    "skirmish": Message("for the skirmish"),
    "scene": Message("for the scene"),
    "day": Message("for the day"),
    "session": Message("for the session"),
    "ever": Message("from then on"),
}
_USES_A_TURN = Message("Uses a turn: {amount}.")
USES: Mapping[Span, Message] = {
    "turn": _USES_A_TURN,
    "this turn": _USES_A_TURN,
    "next turn": _USES_A_TURN,
    # Translators: how many times something may be used in each round.
    "round": Message("Uses a round: {amount}."),
    "skirmish": Message("Uses a skirmish: {amount}."),
    "scene": Message("Uses a scene: {amount}."),
    "day": Message("Uses a day: {amount}."),
    "session": Message("Uses a session: {amount}."),
    "ever": Message("Uses in all: {amount}."),
}
STAT_CHANGES = {
    # Translators: in this and the phrases after it, the amount has a sign, and may be a formula: -1, +Insight Rank.
    "Armor bonus": Message("{amount} Armor TN from armor"),
    "Armor factor": Message("{amount} to the multiple of the target's armor bonus"),
    "Drama": Message("{amount} Drama each session"),
    "Unlucky": Message("{amount} Drama for the GM each session, against you only"),
    "Raise cap": Message("{amount} to the most Raises that you may call"),
    "Wound penalty": Message("{amount} to wound penalties"),
    "Wound Land": Message("{amount} Land for Wound levels"),
    "Rest": Message("{amount} Wound healed by a night's rest", "{amount} Wounds healed by a night's rest"),
    "Pace": Message("{amount} Sea for moving"),
    "Range": Message("{amount} foot of range", "{amount} feet of range"),
    "Range percent": Message("{amount} percent of range"),
    "Stride": Message("{amount} foot on one move", "{amount} feet on one move"),
    "Terrain": Message("{amount} to the terrain penalty"),
    "Ready": Message("{amount} to the Simple Actions to ready it"),
    "Boarding": Message("{amount} on your side's boarding rolls"),
    "Integrity loss": Message("{amount} point on each Integrity loss", "{amount} points on each Integrity loss"),
    "Integrity gain": Message("{amount} point on each Integrity gain", "{amount} points on each Integrity gain"),
    "Confession months": Message("{amount} month for hearing a confession", "{amount} months for hearing a confession"),
    "Sermon Soul": Message("{amount} Soul regained from a sermon"),
    "Drama against": Message("{amount} Drama to spend against that foe"),
    "Levels ignored": Message("{amount} Wound level ignored", "{amount} Wound levels ignored"),
    "Worst level": Message("{amount} to the worst Wound level, counting Healthy as 0"),
    "Fear ignored": Message("{amount} rank of Fear ignored", "{amount} ranks of Fear ignored"),
    "$": Message("{amount} to the Trait chosen"),
}
STAT_CUTS = {
    "Armor cut": Message("ignores {amount} of the target's armor bonus"),
    "Reduction cut": Message("ignores {amount} of the target's Reduction"),
}
STAT_VALUES = {
    "Armor factor": Message("the multiple of the target's armor bonus is {amount}"),
    "Pace": Message("Sea for moving is {amount}"),
    "Ready": Message("the Simple Actions to ready it are {amount}"),
    "$": Message("the Trait chosen is {amount}"),
}
FLAGS: Mapping[FlagName, Message] = {
    "skilled": Message("a skill that you lack counts as rank 1"),
    "helpless": Message("Armor TN is 5 + armor"),
    "no Attack": Message("no Attack stance"),
    "no Strength": Message("no Strength is added to damage"),
    "no Healthy level": Message("the Healthy level is always full"),
    "keeps Full Defense": Message("the last Full Defense roll may be kept"),
    "acts in Full Defense": Message("one Simple Action other than an attack in Full Defense"),
    "half Reputation": Message("Reputation gains are halved"),
    "shatters": Message("it breaks if it deals too many Wounds at once"),
    "charges mounted": Message("Full Attack is allowed while mounted"),
    "finds an opening": Message("the foe's Armor TN is 5 + armor"),
    "watches the roll": Message("it bears on the next roll"),
}
"""Any other flag is told by its name."""
GRANTS: Mapping[GrantName, Message] = {
    "Civil discount": Message("each Civil rank costs {amount} less at creation"),
    "Civil cap": Message("Civil skills may go {amount} higher at creation"),
    "Civil surcharge": Message(
        "Civil ranks cost their price {amount} more time", "Civil ranks cost their price {amount} more times"
    ),
    "Soul discount": Message("each rank of Soul costs {amount} less"),
}
ACTS: Mapping[Act, Message] = {
    # Translators: the actions are a phrase such as "a Simple Action" or "2 Complex Actions".
    "attack": Message("an attack takes {actions}"),
    "ready": Message("readying it takes {actions}"),
    "pick up": Message("picking it up takes {actions}"),
    "string": Message("stringing it takes {actions}"),
    "reload": Message("to reload takes {actions}"),
    "mount": Message("to mount takes {actions}"),
    "dismount": Message("to dismount takes {actions}"),
    "stand": Message("to stand takes {actions}"),
}
POOLS = {
    "skirmish Drama": Message("{amount} Drama for this skirmish"),
    "attacks": Message("{amount} attack at once", "{amount} attacks at once"),
    "guilders": Message("{amount} guilder", "{amount} guilders"),
}
BLOWS = {
    "add damage": Message("add damage"),
    "deal for each kept die": Message("deal for each kept die"),
    "reroll the damage": Message("reroll the damage"),
    "cancel the Wounds": Message("cancel the Wounds"),
    "break the weapon": Message("break the weapon"),
}
EXPLOSIONS = {9: Message("dice explode on 9 and 10"), 10: Message("dice explode"), 11: Message("dice do not explode")}
