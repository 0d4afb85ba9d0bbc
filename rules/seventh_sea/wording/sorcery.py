"""The words for powers, and for what they do at once."""

from typing import Any

from rules.core import names
from rules.core.narration import Wording
from rules.core.table import AnyTable
from rules.language.translate import Message, tr, tr_plural
from rules.seventh_sea.character.lore import Inscription, Strand
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import labels
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.sorcery import events, porte, runes

_USED = {
    # Translators: {choice} is a ship.
    "be ship": Message("{name} and {choice} are one, until the wheel is let go"),
    # Translators: {text} is who or what receives it, and {choice} is the gift.
    "bestow": Message("{name} bestows a gift on {text}: {choice}"),
    "break gesa": Message("{name} breaks a Gesa: {text}"),
    "drop anchor": Message("{name} lets go of the link to {choice}"),
    "green offer": Message("{name} takes the Green Man's protection"),
    "pass object": Message("{choice} passes from {name} to {target}"),
    "share dice": Message("{name} shares Storsæd's dice"),
    # Translators: {choice} is an object that bears a rune.
    "speak": Message("{name} speaks the name of {choice}"),
    "unpocket": Message("{name} takes {choice} from the Pocket"),
    "weakness": Message("{name} faces their weakness: {text}"),
}
"""By the power's handler, where "uses" would not say it."""
_SUCCEEDED = {
    "bring": Message("{name} has hold of {choice}, and pulls it through"),
    "cut": Message("The strand snaps. The GM says what that does to both ends, and to {name}."),
    "fall": Message("{name} drops unhurt into the Walkway, and must Walk to an anchor"),
    # Translators: {text} is an object.
    "hand off": Message("{target} has {text}, after two Complex Actions from each mage"),
    "seek": Message("The GM says what the strand is like, if there is one."),
    "spin": Message("The strand holds. The GM says what comes of it."),
}
_SIDHE = {
    "seelie": Message("A Seelie comes to help, at a price"),
    "unseelie": Message("An Unseelie comes instead, and asks far more"),
    "nobody": Message("Nobody comes"),
}


def inscription(content: Content, held: Inscription) -> str:
    rune, left = content.runes[held.rune], max(0, held.uses - held.used)
    if not held.until:
        return (
            tr("{object}: ruined, once {rune}", object=held.name, rune=rune.label)
            if held.ruined
            else tr("{object}: faded, once {rune}", object=held.name, rune=rune.label)
        )
    if rune.weather:
        return tr("{object}: {rune}, one use, until day {day}", object=held.name, rune=rune.label, day=held.until)
    if held.rune in runes.MOMENTARY:
        return tr(
            "{object}: {rune}, {left} of {uses} uses today, until day {day}",
            object=held.name,
            rune=rune.label,
            left=left,
            uses=held.uses,
            day=held.until,
        )
    return tr_plural(
        "{object}: {rune} for {count} round, {left} of {uses} uses today, until day {day}",
        "{object}: {rune} for {count} rounds, {left} of {uses} uses today, until day {day}",
        1 + held.raises,
        object=held.name,
        rune=rune.label,
        left=left,
        uses=held.uses,
        day=held.until,
    )


def strand(seen: Strand) -> str:
    facts = [seen.label]
    if seen.strength:
        facts.append(tr("strength {strength}", strength=seen.strength))
    if seen.court:
        facts.append(tr("Court Card"))
    return ", ".join(facts)


def _used(table: SeaTable, event: events.PowerUsed) -> list[str]:
    power, on = table.content.powers[event.power], ", ".join(event.on)
    if power.handler == "own rune":
        return [tr("{name} calls on {rune}", name=event.name, rune=table.content.runes[event.choice].label)]
    if power.handler in _USED:
        choice = labels.shown(event.choice) if power.handler == "bestow" else event.choice
        return [_USED[power.handler](name=event.name, target=on, choice=choice, text=event.text)]
    first = (
        tr("{name} uses {power} on {target}", name=event.name, power=power.label, target=on)
        if on
        else tr("{name} uses {power}", name=event.name, power=power.label)
    )
    return [first, power.said(event.amounts)] if power.says else [first]


def _succeeded(table: SeaTable, event: events.PowerSucceeded) -> list[str]:
    handler = table.content.powers[event.power].handler
    if handler == "bring" and event.in_skirmish:
        return [
            tr(
                "{name} has hold of {choice}, and a Simple Action pulls it through",
                name=event.name,
                choice=event.choice,
            )
        ]
    if handler == "fall" and not event.has_anchor:
        return [tr("{name} drops unhurt into the Walkway, with no anchor to Walk to", name=event.name)]
    return [_SUCCEEDED[handler](name=event.name, target=", ".join(event.on), choice=event.choice, text=event.text)]


def _uses_left(table: SeaTable, event: events.UsesLeft) -> list[str]:
    power = table.content.powers[event.power]
    if power.per == "day":
        return [tr_plural("{power}: {count} left today", "{power}: {count} left today", event.left, power=power.label)]
    return [
        tr_plural(
            "{power}: {count} left this session", "{power}: {count} left this session", event.left, power=power.label
        )
    ]


def _drained(_: AnyTable, event: events.SoulDrained) -> list[str]:
    lines = [tr("{name} loses up to {most} Soul", name=event.name, most=event.most)]
    if event.cancels:
        lines.append(
            tr("None is left, so the point that they were spending does nothing. The GM takes back its effect.")
        )
    return lines


def _faded(table: SeaTable, event: events.InscriptionFaded) -> list[str]:
    return [
        tr(
            "{rune} fades from {object}",
            rune=table.content.runes[event.inscription.rune].label,
            object=event.inscription.name,
        )
    ]


def _anchors_sensed(_: AnyTable, event: events.AnchorsSensed) -> list[str]:
    name, miles = event.name, event.feet // porte.MILE
    if miles:
        reach = tr_plural(
            "{name} senses anchors within {count} mile", "{name} senses anchors within {count} miles", miles, name=name
        )
    else:
        reach = tr_plural(
            "{name} senses anchors within {count} foot",
            "{name} senses anchors within {count} feet",
            event.feet,
            name=name,
        )
    if event.anchors:
        return [reach, tr("The GM says which way each lies: {anchors}", anchors=", ".join(event.anchors))]
    return [reach, tr("The GM says which way each lies: none")]


def _spilled(_: AnyTable, event: events.PocketSpilled) -> list[str]:
    return [
        tr("{name}'s Pocket spills into the Walkway. Lost: {lost}", name=event.name, lost=names.listing(event.lost))
    ]


def _walked(_: AnyTable, event: events.Walked) -> list[str]:
    return [
        tr_plural(
            "The Walk to {anchor} takes {walkers} {count} round",
            "The Walk to {anchor} takes {walkers} {count} rounds",
            event.rounds,
            anchor=event.anchor,
            walkers=names.listing(event.walkers),
        )
    ]


def sickness(event: events.PortalSicknessRolled) -> str:
    if not event.rounds:
        return tr("{name} is not sick", name=event.name)
    return tr_plural(
        "{name} has portal sickness, +5 TN, for {count} round",
        "{name} has portal sickness, +5 TN, for {count} rounds",
        event.rounds,
        name=event.name,
    )


def _sickness_rolled(_: AnyTable, event: events.PortalSicknessRolled) -> list[str]:
    if event.willpower:
        thrown = tr("{face} - Willpower {willpower}", face=event.face, willpower=event.willpower)
    else:
        thrown = tr("a die of {face}", face=event.face)
    return [f"{sickness(event)} ({thrown})"]


def _sensed(_: AnyTable, event: events.StrandsSensed) -> list[str]:
    seen = tr_plural(
        "{name} sees {subject}'s strongest strand",
        "{name} sees {subject}'s {count} strongest strands",
        event.strands,
        name=event.name,
        subject=event.subjects_name,
    )
    return [seen, tr("The GM says what is there.")]


def _arcana_read(table: SeaTable, event: events.ArcanaRead) -> list[str]:
    if not event.arcana:
        return [tr("{name} has no Arcana", name=event.subjects_name)]
    return [
        tr(
            "{name} has {arcana}",
            name=event.subjects_name,
            arcana=names.listing([held.label(table.content) for held in event.arcana]),
        )
    ]


WORDINGS: tuple[Wording[Any], ...] = (
    Wording(events.AnchorsSensed, _anchors_sensed),
    Wording(events.ArcanaRead, _arcana_read),
    Wording(
        events.FateLashed, lambda _, event: [tr("A die exploded twice: {name} takes a Fate Lash", name=event.name)]
    ),
    Wording(events.InscriptionChanged, lambda table, event: [inscription(table.content, event.inscription)]),
    Wording(events.InscriptionFaded, _faded),
    Wording(
        events.InscriptionsRuined,
        lambda _, event: [tr("One rune too many. Ruined: {objects}", objects=names.listing(event.objects))],
    ),
    Wording(events.PocketSpilled, _spilled),
    Wording(events.PortalSicknessRolled, _sickness_rolled),
    Wording(events.PowerSucceeded, _succeeded),
    Wording(events.PowerUsed, _used),
    Wording(events.SidheCalled, lambda _, event: [_SIDHE[event.answer]()]),
    Wording(events.SoulDrained, _drained),
    Wording(
        events.StrandNoted,
        lambda _, event: [tr("{name} has seen {strand}", name=event.name, strand=strand(event.strand))],
    ),
    Wording(events.StrandsSensed, _sensed),
    Wording(events.UsesLeft, _uses_left),
    Wording(events.Walked, _walked),
)
