"""The entries of the schools and the Arcana."""

from collections.abc import Iterator
from dataclasses import replace

from rules.language.formats import joined
from rules.language.translate import Message, book_name, tr, tr_name, with_colon
from rules.reference.topics import Topic
from rules.seventh_sea.character import schools
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.arcana import SIDES, Arcanum
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.swordsman_schools import RANKS, School
from rules.seventh_sea.creation import shelves
from rules.seventh_sea.reference import circumstances, effect_descriptions
from rules.seventh_sea.reference.characters import maneuver
from rules.seventh_sea.reference.entries import entry, listed

_SCHOOL_RANK = Message("School Rank")
_PICKS = {
    schools.POSITION: Message("Zweihander Positions learned at each rank: {counts}."),
    schools.TRICK: Message("Pirate Tricks learned at each rank: {counts}."),
}
_SIDE_TOPICS = {"Virtue": "Virtues", "Hubris": "Hubrises", "Wile": "Wiles", "Flaw": "Flaws"}


def _school(content: Content, school: School) -> Topic:
    picks = "/".join(map(str, school.picks))
    nations = [content.nations[key].label for key in (school.nation, school.also_of) if key]
    topic = entry(
        content,
        school,
        book_name("school"),
        tr("A school of {nations}.", nations=joined(nations)) if nations else "",
        listed(Message("It needs {items}."), shelves.prerequisites(content, school)),
        tr("Costs {xp} XP, by rank.", xp="/".join(map(str, school.costs))) if school.costs else "",
        tr("Its students join the Swordsman's Guild.") if school.guild else tr("It is outside the Swordsman's Guild."),
        tr("It needs {skill} with an Emphasis.", skill=content.skill_name(school.lore)) if school.lore else "",
        _PICKS[school.teaches](counts=picks) if school.teaches else "",
        see=("Swordsman schools", *(feat.name for feat in content.feats.values() if school.id in feat.taught_by)),
    )
    ranks = zip(RANKS, school.techniques, strict=True)
    taught = (
        line
        for rank, each in ranks
        for line in ("", with_colon(tr_name(rank)), *effect_descriptions.lines(content, each, _SCHOOL_RANK()))
    )
    return replace(topic, lines=[*topic.lines, *taught])


def _schools(content: Content) -> Iterator[Topic]:
    for school in content.schools.values():
        yield _school(content, school)
        for each in school.techniques:
            yield entry(content, each, book_name("technique"), rank=_SCHOOL_RANK(), see=(school.name,))
    yield from (entry(content, each, schools.POSITION, rank=_SCHOOL_RANK()) for each in content.positions.values())
    yield from (entry(content, each, schools.TRICK) for each in content.tricks.values())
    for feat in content.feats.values():
        yield maneuver(
            content,
            feat,
            tr(
                "Taught by {technique}.",
                technique=catalogue.name_of(feat.taught_by, {**content.techniques, **content.tricks}),
            ),
            # Translators: the items are phrases such as "in Full Attack, with Knives".
            listed(Message("Only {items}."), circumstances.phrases(content, feat.needs)),
            tr("Rolled with {skill}/Agility.", skill=content.skill_name(feat.skill)) if feat.skill else "",
            tr("Always a Complex Action.") if feat.slow else "",
            tr("It also tries a knockdown.") if feat.knocks_down else "",
        )


def _arcanum(content: Content, side: Arcanum) -> Topic:
    blank = tr("The book gives it no text. The GM says what it does, or fills it in with /house.") if side.blank else ""
    own = side.but(drama=0) if side.passive else side
    topic = entry(
        content,
        own,
        side.side,
        tr("The {card} card.", card=content.cards[side.card].label),
        blank,
        see=(_SIDE_TOPICS[side.side], side.card),
    )
    activated = [
        "• " + tr("Set off: {effect}", effect=each) for each in effect_descriptions.sentences(content, side.activated)
    ]
    return replace(
        topic,
        id=side.detail,
        name=side.word,
        shown_as="",
        aliases=tuple(dict.fromkeys((side.name, side.id, side.label))),
        lines=[*topic.lines, *activated],
    )


def _arcana(content: Content) -> Iterator[Topic]:
    for number, card in enumerate(content.cards.values()):
        sides = [content.arcana[f"{side}: {word}"] for side, word in zip(SIDES, card.sides, strict=True)]
        yield entry(
            content,
            card,
            book_name("Arcana card"),
            tr("Card {number}.", number=number),
            *(side.label for side in sides),
            see=("Arcana", *(side.name for side in sides)),
        )
    yield from (_arcanum(content, each) for each in content.arcana.values())


def topics(content: Content) -> Iterator[Topic]:
    yield from _schools(content)
    yield from _arcana(content)
