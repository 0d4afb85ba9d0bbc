"""The entries of the sorceries."""

from collections.abc import Iterator
from dataclasses import replace

from rules.language.translate import Message, book_name, headed, tr, tr_name, tr_plural, tr_text
from rules.reference.topics import Topic
from rules.seventh_sea.content import labels, sorceries
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.sorceries import Knack, Power, Rune, Sorcery, Technique
from rules.seventh_sea.reference import effect_descriptions
from rules.seventh_sea.reference.entries import entry, listed

_TERMS = {
    "roll": Message("It lasts for one roll."),
    "scene": Message("It lasts for the scene."),
    "ever": Message("It lasts until it is ended."),
}
_POWER_KINDS = {
    "Druidism": book_name("Druidism power"),
    "Glamour": book_name("Glamour power"),
    "Lærdom": book_name("Lærdom power"),
    "Porté": book_name("Porté power"),
    "Pyeryem": book_name("Pyeryem power"),
    "Sorte": book_name("Sorte power"),
}


def _use(knack: Knack, power: Power) -> str:
    """A Legend's power is called by its degree alone."""
    return headed(labels.shown(power.name.removeprefix(f"{knack.name} ")), tr_text(power.note))


def _knack(content: Content, knack: Knack) -> Topic:
    powers = [power for power in content.powers.values() if power.knack == knack.id]
    topic = entry(
        content,
        knack,
        book_name("Legend") if knack.school == "Glamour" else book_name("Knack"),
        tr("A Knack of {sorcery}.", sorcery=content.sorceries[knack.school].label),
        see=(*(power.name for power in powers), knack.school, "Knacks"),
    )
    suit = [knack.name.removesuffix(" Knack")] if knack.school == "Sorte" else []
    lines = [*topic.lines, *(_use(knack, power) for power in powers)]
    return replace(topic, aliases=tuple(dict.fromkeys((*knack.other_names, *suit))), lines=lines)


def _rune(content: Content, rune: Rune) -> Topic:
    invoke, inscribe, become = rune.tns
    rules = ("Invoking a rune", "Inscribing a rune", "Becoming a rune", *(["Weather runes"] if rune.weather else []))
    topic = entry(
        content,
        rune.but(number=None),
        book_name("rune"),
        tr(
            "TN {invoke} to invoke, {inscribe} to inscribe and {become} to become.",
            invoke=invoke,
            inscribe=inscribe,
            become=become,
        ),
        tr("A weather rune.") if rune.weather else "",
        rank=tr_text(sorceries.KNACK_RANK),
        see=(rune.school, *rules),
    )
    effects = effect_descriptions.sentences(content, rune.become or ())
    once_become = ("• " + tr("Once become: {effect}", effect=each) for each in effects)
    return replace(topic, aliases=(*rune.other_names, rune.stem), lines=[*topic.lines, *once_become])


def _lasts(power: Power) -> str:
    match power.lasts, power.length:
        case None, _:
            return ""
        case "rounds", int(count):
            return tr_plural("It lasts {count} round.", "It lasts {count} rounds.", count)
        case "days", int(count):
            return tr_plural("It lasts {count} day.", "It lasts {count} days.", count)
        case "rounds", _:
            return tr("It lasts a round for each rank.")
        case "days", _:
            return tr("It lasts a day for each rank.")
    return _TERMS[str(power.lasts)]()


def _power(content: Content, power: Power) -> Topic:
    sorcery, knack = content.sorceries[power.school].label, content.knack_name(power.knack)
    degree = tr_name(sorceries.DEGREE_NAMES[power.degree - 1])
    return entry(
        content,
        power,
        _POWER_KINDS[power.school],
        tr("{degree} of {sorcery}, with {knack}.", degree=degree, sorcery=sorcery, knack=knack)
        if knack
        else tr("{degree} of {sorcery}.", degree=degree, sorcery=sorcery),
        listed(Message("Choose from {items}."), map(tr_name, power.choices)),
        _lasts(power),
        rank=tr_text(power.rank_is),
        see=filter(None, (power.knack, power.school)),
    )


def _sorcery(content: Content, sorcery: Sorcery) -> Topic:
    parts: tuple[Technique | Power, ...] = (*content.degrees.values(), *content.powers.values())
    own = [part.name for part in parts if part.school == sorcery.id and part.id not in content.legend_powers]
    knacks = (knack.label for knack in content.knacks.values() if knack.school == sorcery.id)
    origin = tr("Of {nation}.", nation=tr_name(sorcery.origin))
    topic = entry(content, sorcery, book_name("sorcery"), origin, see=("Sorcery", *own))
    degrees = (
        headed(tr_name(degree), tr_text(content.degrees[f"{sorcery.id} {degree}"].note))
        for degree in sorceries.DEGREE_NAMES
    )
    return replace(topic, lines=[*topic.lines, *degrees, listed(Message("Knacks: {items}."), knacks)])


def topics(content: Content) -> Iterator[Topic]:
    yield from (_sorcery(content, each) for each in content.sorceries.values())
    for degree in content.degrees.values():
        blank = ["The book's blanks"] if degree.school == "Pyeryem" else []
        yield entry(content, degree, book_name("sorcery degree"), see=(degree.school, *blank))
    yield from (
        _rune(content, each) if isinstance(each, Rune) else _knack(content, each) for each in content.knacks.values()
    )
    yield from (_power(content, each) for each in content.powers.values())
    for mark in content.marks.values():
        yield entry(
            content,
            mark,
            book_name("sorcery effect"),
            tr("Left by {sorcery}.", sorcery=content.sorceries[mark.school].label),
            rank=tr_text(mark.rank_is),
            see=(mark.school,),
        )
