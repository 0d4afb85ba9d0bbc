"""The words for powers, and for what they do at once."""

from typing import Any

from rules.core import names
from rules.core.narration import Wording
from rules.core.plurals import plural
from rules.core.table import AnyTable
from rules.language.translate import tr
from rules.seventh_sea.character.lore import Inscription, Strand
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.sorcery import events, porte, runes

_USED = {
    "be ship": "{name} and {choice} are one, until the wheel is let go",
    "bestow": "{name} bestows a gift on {text}: {choice}",
    "break gesa": "{name} breaks a Gesa: {text}",
    "drop anchor": "{name} lets go of the link to {choice}",
    "green offer": "{name} takes the Green Man's protection",
    "pass object": "{choice} passes from {name} to {on}",
    "share dice": "{name} shares Storsæd's dice",
    "speak": "{name} speaks the name of {choice}",
    "unpocket": "{name} takes {choice} from the Pocket",
    "weakness": "{name} faces their weakness: {text}",
}
"""By the power's handler, where "uses" would not say it."""
_SUCCEEDED = {
    "bring": "{name} has hold of {choice}, and pulls it through",
    "cut": "The strand snaps. The GM says what that does to both ends, and to {name}.",
    "fall": "{name} drops unhurt into the Walkway, and must Walk to an anchor",
    "hand off": "{on} has {text}, after two Complex Actions from each mage",
    "seek": "The GM says what the strand is like, if there is one.",
    "spin": "The strand holds. The GM says what comes of it.",
}
_SIDHE = {
    "seelie": "A Seelie comes to help, at a price",
    "unseelie": "An Unseelie comes instead, and asks far more",
    "nobody": "Nobody comes",
}


def inscription(content: Content, held: Inscription) -> str:
    rune, left = content.runes[held.rune], max(0, held.uses - held.used)
    if not held.until:
        return (
            tr("{held}: ruined, once {rune}", held=held.name, rune=rune.name)
            if held.ruined
            else tr("{held}: faded, once {rune}", held=held.name, rune=rune.name)
        )
    if rune.weather:
        return tr("{held}: {rune}, one use, until day {until}", held=held.name, rune=rune.name, until=held.until)
    if held.rune in runes.MOMENTARY:
        return tr(
            "{held}: {rune}, {left} of {uses} uses today, until day {until}",
            held=held.name,
            rune=rune.name,
            left=left,
            uses=held.uses,
            until=held.until,
        )
    rounds = plural(1 + held.raises, "round")
    return tr(
        "{held}: {rune} for {rounds}, {left} of {uses} uses today, until day {until}",
        held=held.name,
        rune=rune.name,
        rounds=rounds,
        left=left,
        uses=held.uses,
        until=held.until,
    )


def strand(seen: Strand) -> str:
    facts = [seen.label]
    if seen.strength:
        facts.append(tr("strength {strength}", strength=seen.strength))
    if seen.court:
        facts.append("Court Card")
    return ", ".join(facts)


def _used(table: SeaTable, event: events.PowerUsed) -> list[str]:
    power, on = table.content.powers[event.power], ", ".join(event.on)
    if power.handler == "own rune":
        return [tr("{name} calls on {runes}", name=event.name, runes=table.content.runes[event.choice].name)]
    if power.handler in _USED:
        return [_USED[power.handler].format(name=event.name, on=on, choice=event.choice, text=event.text)]
    first = (
        tr("{name} uses {power} on {on}", name=event.name, power=power.name, on=on)
        if on
        else tr("{name} uses {power}", name=event.name, power=power.name)
    )
    return [first, power.says.format(*event.amounts)] if power.says else [first]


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
    return [_SUCCEEDED[handler].format(name=event.name, on=", ".join(event.on), choice=event.choice, text=event.text)]


def _uses_left(table: SeaTable, event: events.UsesLeft) -> list[str]:
    power = table.content.powers[event.power]
    if power.per == "day":
        return [tr("{power}: {left} left today", power=power.name, left=event.left)]
    return [tr("{power}: {left} left this session", power=power.name, left=event.left)]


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
            "{runes} fades from {inscription}",
            runes=table.content.runes[event.inscription.rune].name,
            inscription=event.inscription.name,
        )
    ]


def _anchors_sensed(_: AnyTable, event: events.AnchorsSensed) -> list[str]:
    reach = tr("{feet} feet", feet=event.feet) if event.feet < porte.MILE else plural(event.feet // porte.MILE, "mile")
    anchors = ", ".join(event.anchors) or "none"
    return [
        tr("{name} senses anchors within {reach}", name=event.name, reach=reach),
        tr("The GM says which way each lies: {anchors}", anchors=anchors),
    ]


def _spilled(_: AnyTable, event: events.PocketSpilled) -> list[str]:
    return [
        tr("{name}'s Pocket spills into the Walkway. Lost: {lost}", name=event.name, lost=names.listing(event.lost))
    ]


def _walked(_: AnyTable, event: events.Walked) -> list[str]:
    return [
        tr(
            "The Walk to {anchor} takes {walkers} {plural}",
            anchor=event.anchor,
            walkers=names.listing(event.walkers),
            plural=plural(event.rounds, "round"),
        )
    ]


def _sickness(_: AnyTable, event: events.PortalSicknessRolled) -> list[str]:
    thrown = (
        tr("{face} - Willpower {willpower}", face=event.face, willpower=event.willpower)
        if event.willpower
        else tr("a die of {face}", face=event.face)
    )
    if event.rounds:
        return [
            tr(
                "{name} has portal sickness, +5 TN, for {plural} ({thrown})",
                name=event.name,
                plural=plural(event.rounds, "round"),
                thrown=thrown,
            )
        ]
    return [tr("{name} is not sick ({thrown})", name=event.name, thrown=thrown)]


def _sensed(_: AnyTable, event: events.StrandsSensed) -> list[str]:
    strands = tr("strongest strand") if event.strands == 1 else tr("{strands} strongest strands", strands=event.strands)
    return [
        tr(
            "{name} sees {subjects_name}'s {strands}",
            name=event.name,
            subjects_name=event.subjects_name,
            strands=strands,
        ),
        tr("The GM says what is there."),
    ]


def _arcana_read(table: SeaTable, event: events.ArcanaRead) -> list[str]:
    if not event.arcana:
        return [tr("{subjects_name} has no Arcana", subjects_name=event.subjects_name)]
    return [
        tr(
            "{subjects_name} has {arcana}",
            subjects_name=event.subjects_name,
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
    Wording(events.PortalSicknessRolled, _sickness),
    Wording(events.PowerSucceeded, _succeeded),
    Wording(events.PowerUsed, _used),
    Wording(events.SidheCalled, lambda _, event: [_SIDHE[event.answer]]),
    Wording(events.SoulDrained, _drained),
    Wording(
        events.StrandNoted,
        lambda _, event: [tr("{name} has seen {strand}", name=event.name, strand=strand(event.strand))],
    ),
    Wording(events.StrandsSensed, _sensed),
    Wording(events.UsesLeft, _uses_left),
    Wording(events.Walked, _walked),
)
