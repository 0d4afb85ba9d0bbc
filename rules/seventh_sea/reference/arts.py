"""The entries of the schools and the Arcana."""

from collections.abc import Iterator
from dataclasses import replace

from rules.language.translate import tr
from rules.reference.topics import Topic
from rules.seventh_sea.character import schools
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.arcana import SIDES, Arcanum
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.swordsman_schools import RANKS, School
from rules.seventh_sea.creation import shelves
from rules.seventh_sea.reference import effect_descriptions
from rules.seventh_sea.reference.characters import entry, listed, maneuver

_SCHOOL_RANK = "School Rank"
_SIDE_TOPICS = {"Virtue": "Virtues", "Hubris": "Hubrises", "Wile": "Wiles", "Flaw": "Flaws"}


def _school(content: Content, school: School) -> Topic:
    picks = "/".join(map(str, school.picks))
    topic = entry(
        content,
        school,
        "school",
        listed(
            tr("A school of"), (content.nations[key].name for key in (school.nation, school.also_of) if key), " and "
        ),
        listed(tr("It needs"), shelves.prerequisites(content, school)),
        tr("Costs {map} XP, by rank.", map="/".join(map(str, school.costs))) if school.costs else "",
        tr("Its students join the Swordsman's Guild.") if school.guild else tr("It is outside the Swordsman's Guild."),
        tr("It needs {skill} with an Emphasis.", skill=content.skill_name(school.lore)) if school.lore else "",
        tr(
            "{teaches}s learned at each rank: {picks}.",
            teaches=catalogue.name_of(school.teaches, content.qualities),
            picks=picks,
        )
        if school.teaches
        else "",
        see=(tr("Swordsman schools"), *(feat.name for feat in content.feats.values() if school.id in feat.taught_by)),
    )
    ranks = zip(RANKS, school.techniques, strict=True)
    taught = (
        line
        for rank, each in ranks
        for line in ("", f"{rank}:", *effect_descriptions.lines(content, each, _SCHOOL_RANK))
    )
    return replace(topic, lines=[*topic.lines, *taught])


def _schools(content: Content) -> Iterator[Topic]:
    for school in content.schools.values():
        yield _school(content, school)
        for each in school.techniques:
            yield entry(content, each, "technique", rank=_SCHOOL_RANK, see=(school.name,))
    yield from (entry(content, each, schools.POSITION, rank=_SCHOOL_RANK) for each in content.positions.values())
    yield from (entry(content, each, schools.TRICK) for each in content.tricks.values())
    for feat in content.feats.values():
        yield maneuver(
            content,
            feat,
            tr(
                "Taught by {taught_by}.",
                taught_by=catalogue.name_of(feat.taught_by, {**content.techniques, **content.tricks}),
            ),
            listed("Only", effect_descriptions.circumstances(content, feat.needs)),
            tr("Rolled with {skill}/Agility.", skill=content.skill_name(feat.skill)) if feat.skill else "",
            "Always a Complex Action." if feat.slow else "",
            tr("It also tries a knockdown.") if feat.knocks_down else "",
        )


def _arcanum(content: Content, side: Arcanum) -> Topic:
    blank = tr("The book gives it no text. The GM says what it does, or fills it in with /house.") if side.blank else ""
    own = side.but(drama=0) if side.passive else side
    topic = entry(
        content,
        own,
        side.side,
        tr("The {cards} card.", cards=content.cards[side.card].name),
        blank,
        see=(_SIDE_TOPICS[side.side], side.card),
    )
    activated = [tr("• Set off: {each}", each=each) for each in effect_descriptions.sentences(content, side.activated)]
    return replace(
        topic,
        id=side.detail,
        name=side.word,
        aliases=tuple(dict.fromkeys((side.name, side.id))),
        lines=[*topic.lines, *activated],
    )


def _arcana(content: Content) -> Iterator[Topic]:
    for number, card in enumerate(content.cards.values()):
        sides = [content.arcana[f"{side}: {word}"].name for side, word in zip(SIDES, card.sides, strict=True)]
        yield entry(
            content, card, tr("Arcana card"), tr("Card {number}.", number=number), *sides, see=("Arcana", *sides)
        )
    yield from (_arcanum(content, each) for each in content.arcana.values())


def topics(content: Content) -> Iterator[Topic]:
    yield from _schools(content)
    yield from _arcana(content)
