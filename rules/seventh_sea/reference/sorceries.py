"""The entries of the sorceries."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.plurals import plural
from rules.language.translate import tr
from rules.reference.topics import Topic
from rules.seventh_sea.content import sorceries
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.sorceries import Knack, Power, Rune, Technique
from rules.seventh_sea.reference import effect_descriptions
from rules.seventh_sea.reference.characters import entry, listed

_KNACK_RANK = "Knack rank"
_TERMS = {"roll": "for one roll", "scene": "for the scene", "ever": "until it is ended"}


def _knack(content: Content, knack: Knack) -> Topic:
    powers = [power for power in content.powers.values() if power.knack == knack.id]
    kind, see = "Legend" if knack.school == "Glamour" else "Knack", (power.name for power in powers)
    topic = entry(
        content,
        knack,
        kind,
        tr("A Knack of {sorceries}.", sorceries=content.sorceries[knack.school].name),
        see=(*see, knack.school, "Knacks"),
    )
    uses = (f"{power.name.removeprefix(f'{knack.name} ')}: {power.note}" for power in powers)
    suit = [knack.name.removesuffix(" Knack")] if knack.school == "Sorte" else []
    return replace(topic, aliases=tuple(dict.fromkeys((*knack.other_names, *suit))), lines=[*topic.lines, *uses])


def _rune(content: Content, rune: Rune) -> Topic:
    topic = entry(
        content,
        rune.but(number=None),
        "rune",
        "TN {} to invoke, {} to inscribe and {} to become.".format(*rune.tns),
        tr("A weather rune.") if rune.weather else "",
        rank=_KNACK_RANK,
        see=(
            rune.school,
            tr("Invoking a rune"),
            tr("Inscribing a rune"),
            tr("Becoming a rune"),
            *([tr("Weather runes")] if rune.weather else []),
        ),
    )
    become = [
        tr("• Once become: {each}", each=each) for each in effect_descriptions.sentences(content, rune.become or ())
    ]
    return replace(topic, aliases=(*rune.other_names, rune.stem), lines=[*topic.lines, *become])


def _lasts(power: Power) -> str:
    if power.lasts not in ("rounds", "days"):
        return tr("It lasts {terms}.", terms=_TERMS[power.lasts]) if power.lasts else ""
    unit = power.lasts.removesuffix("s")
    return tr(
        "It lasts {value}.",
        value=plural(power.length, unit) if isinstance(power.length, int) else f"a {unit} for each rank",
    )


def _power(content: Content, power: Power) -> Topic:
    school, knack = content.sorceries[power.school].name, content.knack_name(power.knack)
    degree = sorceries.DEGREE_NAMES[power.degree - 1]
    return entry(
        content,
        power,
        tr("{school} power", school=power.school),
        tr("{degree} of {school}, with {knack}.", degree=degree, school=school, knack=knack)
        if knack
        else tr("{degree} of {school}.", degree=degree, school=school),
        listed(tr("Choose from"), power.choices),
        _lasts(power),
        rank=power.rank_is,
        see=filter(None, (power.knack, power.school)),
    )


def topics(content: Content) -> Iterator[Topic]:
    for each in content.sorceries.values():
        parts: tuple[Technique | Power, ...] = (*content.degrees.values(), *content.powers.values())
        own = [part.name for part in parts if part.school == each.id and part.id not in content.legend_powers]
        knacks = listed("Knacks:", (knack.name for knack in content.knacks.values() if knack.school == each.id))
        topic = entry(content, each, "sorcery", tr("Of {origin}.", origin=each.origin), see=("Sorcery", *own))
        degrees = (f"{degree}: {content.degrees[f'{each.id} {degree}'].note}" for degree in sorceries.DEGREE_NAMES)
        yield replace(topic, lines=[*topic.lines, *degrees, knacks])
    for degree in content.degrees.values():
        blank = [tr("The book's blanks")] if degree.school == "Pyeryem" else []
        yield entry(content, degree, tr("sorcery degree"), see=(degree.school, *blank))
    yield from (
        _rune(content, each) if isinstance(each, Rune) else _knack(content, each) for each in content.knacks.values()
    )
    yield from (_power(content, each) for each in content.powers.values())
    for mark in content.marks.values():
        yield entry(
            content,
            mark,
            tr("sorcery effect"),
            tr("Left by {sorceries}.", sorceries=content.sorceries[mark.school].name),
            rank=mark.rank_is,
            see=(mark.school,),
        )
