"""What a hero could buy next, sorted by kind."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from rules.core import names
from rules.language.languages import ENGLISH, speaking
from rules.language.translate import Message, book_name, tr, tr_name, tr_text
from rules.seventh_sea.character import deck, heritage, schools
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.content.arcana import SIDES
from rules.seventh_sea.content.catalogue import Advantage, Skill
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Feature
from rules.seventh_sea.content.swordsman_schools import GUILD, RANKS, School
from rules.seventh_sea.content.traits import TRAITS, USES
from rules.seventh_sea.creation import advantages, knacks, prices, purchase_requests
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.effects.house_rules import SOLD_AS, HouseRule


class Shelf(StrEnum):
    """A kind of thing to buy. The values are in the ids of buttons."""

    TRAITS = book_name("Traits")
    SKILLS = book_name("Skills")
    EMPHASES = book_name("Emphases")
    SCHOOLS = book_name("Swordsman schools")
    SORCERY = book_name("Sorcery")
    KNACKS = book_name("Knacks")
    ADVANTAGES = book_name("Advantages")
    DISADVANTAGES = book_name("Disadvantages")
    ARCANA = book_name("Arcana")


_AT_CREATION = (Shelf.DISADVANTAGES, Shelf.ARCANA)
_SOLD_APART = (schools.TRAINING, schools.POSITION, schools.TRICK, *heritage.KNACK_XP, *SIDES, *SOLD_AS.values())
_OWN = Message("This table's own")
_SIDES = {
    "Virtue": Message("A Virtue"),
    "Hubris": Message("A Hubris"),
    "Wile": Message("A Wile"),
    "Flaw": Message("A Flaw"),
}


class _Name(NamedTuple):
    english: str
    shown: str

    def plus(self, english: str, shown: str = "") -> "_Name":
        return _Name(self.english + english, self.shown + (shown or english))


def _name(spell: Callable[..., str], *keys: str) -> _Name:
    """What a function that names things gives, in English and in the current language."""
    with speaking(ENGLISH.code):
        english = spell(*keys)
    return _Name(english, spell(*keys))


class Offer(NamedTuple):
    name: _Name
    cost: int | None
    """None where it depends on that word, or on the GM."""
    note: str = ""
    group: str = ""
    """The heading that it is shown under."""
    lacks: Literal["detail", "emphasis"] | None = None
    """What the player has still to name."""
    entry: Skill | Advantage | None = None
    """Whose field or detail it lacks."""
    technique: Feature | None = None
    """What it teaches, to be described after its note."""

    @property
    def typed(self) -> str:
        """What to type to buy it, in English, or the start of that if it `lacks` a word."""
        return self.name.english

    @property
    def label(self) -> str:
        """The same, in the current language."""
        return self.name.shown

    def with_word(self, english: str, shown: str = "") -> _Name:
        ending = "{})" if self.lacks == "emphasis" else " {}"
        return self.name.plus(ending.format(english), ending.format(shown or english))

    def finished(self, word: str) -> str:
        return self.with_word(word).english


def _by_label(entry: Feature) -> str:
    return names.fold(entry.label)


def _ranked(content: Content, hero: Hero, entry: Advantage, detail: str, had: int) -> Offer:
    rank = max(had + 1, entry.least)
    if purchase_requests.needs_quotes(detail):
        name = _name(content.quality_name, entry.id).plus(f": {purchase_requests.quoted(detail)}")
    else:
        name = _name(content.quality_name, entry.id, detail)
    name = name.plus(f" {rank}" if len(entry.costs) > 1 else "")
    whole, paid = (prices.advantage_cost(content, hero, entry, detail, at) or 0 for at in (rank, had))
    return Offer(name, _signed(content, entry, whole - paid), tr_text(entry.note))


def _next_ranks(content: Content, hero: Hero, entry: Advantage) -> list[Offer]:
    held = (each for each in hero.advantages if each.name == entry.id and each.rank < len(entry.costs))
    return [_ranked(content, hero, entry, each.detail, each.rank) for each in held]


def _advantages(content: Content, hero: Hero, entry: Advantage) -> list[Offer]:
    if not content.sells(entry):
        return _next_ranks(content, hero, entry)
    if entry.detail:
        first = (
            _signed(content, entry, prices.advantage_cost(content, hero, entry, "", entry.least))
            if entry.costs
            else None
        )
        if entry.detail_optional and entry.most and hero.has(entry.id):
            return _next_ranks(content, hero, entry)
        return [
            *_next_ranks(content, hero, entry),
            Offer(
                _name(content.quality_name, entry.id).plus(":"), first, tr_text(entry.note), lacks="detail", entry=entry
            ),
        ]
    return _next_ranks(content, hero, entry) if hero.has(entry.id) else [_ranked(content, hero, entry, "", 0)]


def _schools(content: Content, hero: Hero) -> Iterator[Offer]:
    for kind, taught in ((schools.POSITION, content.positions), (schools.TRICK, content.tricks)):
        unknown = (each for each in taught.values() if each.id not in schools.picked(hero, kind))
        if schools.picks_left(content, hero, kind) > 0:
            yield from (
                Offer(
                    _name(content.quality_name, kind, each.id),
                    0,
                    tr_text(each.note),
                    tr("Choose a Zweihander Position") if kind == schools.POSITION else tr("Choose a Pirate Trick"),
                )
                for each in unknown
            )
    training, trained = (
        content.advantages[schools.TRAINING],
        {school.id: rank for school, rank in schools.trained(content, hero)},
    )
    if not hero.has("Membership") and any(content.schools[name].guild for name in trained):
        yield Offer(
            _name(content.quality_name, "Membership", GUILD),
            None,
            tr_text(content.advantages["Membership"].note),
            tr("Your school"),
        )
    for school in sorted(content.schools.values(), key=lambda s: (s.id not in trained, not _at_home(hero, s))):
        had = trained.get(school.id, 0)
        if had < len(RANKS) and (had or (content.offers("schools", school.id) and content.sells(training))):
            foreign, technique = not _at_home(hero, school), school.techniques[had]
            group = (
                tr("Your school")
                if had
                else tr("Others, with the GM's leave")
                if foreign or trained
                else tr("Join a school")
            )
            note = ""
            if had:
                note = tr("Needs Insight Rank {rank}.", rank=had + 1)
            elif foreign:
                note = f"{content.nations[school.nation].label}."
            if not had and (needs := prerequisites(content, school)):
                note = " ".join(filter(None, (note, tr("Needs {prerequisites}.", prerequisites=", ".join(needs)))))
            cost = _ranked(content, hero, training, school.id, had).cost
            yield Offer(_Name(technique.name, technique.label), cost, note, group, technique=technique)


def prerequisites(content: Content, school: School) -> list[str]:
    """The skills and Advantages that a school asks of a new student, as they are shown."""
    ranks = (f"{content.skill_name(key)} {rank}" for key, rank in school.skills.items())
    return [*ranks, *map(content.quality_name, school.needs)]


def _at_home(hero: Hero, school: School) -> bool:
    return not school.nation or hero.nation in (school.nation, school.also_of)


def _sorcery(content: Content, hero: Hero, creating: bool) -> Iterator[Offer]:
    for name in heritage.KNACK_XP:
        entry, held = content.advantages[name], schools.picked(hero, name)
        yield from _next_ranks(content, hero, entry)
        room = content.sells(entry) and len(held) < (entry.most or 1) and not any(map(hero.has, entry.excludes))
        if room and not entry.detail and all(map(hero.has, entry.needs)):
            yield _ranked(content, hero, entry, "", 0)
        elif room and entry.detail and creating:
            for sorcery in sorted(
                heritage.inherited(content), key=lambda each: hero.nation not in content.sorceries[each].origin
            ):
                note = f"{tr_name(content.sorceries[sorcery].origin)}. {tr_text(content.sorceries[sorcery].note)}"
                group = (
                    tr("Full-Blooded, with {xp} Knack XP", xp=heritage.KNACK_XP[name])
                    if name == heritage.FULL
                    else tr("Half-Blooded, with {xp} Knack XP", xp=heritage.KNACK_XP[name])
                )
                if sorcery not in held:
                    yield Offer(_name(content.quality_name, name, sorcery), entry.costs[0], note, group)


def _arcana(content: Content, hero: Hero) -> Iterator[Offer]:
    for side in () if deck.of(content, hero) else ("Virtue", "Hubris") if hero.is_players else ("Wile", "Flaw"):
        if not content.sells(content.qualities[side]):
            continue
        cost = _signed(content, content.qualities[side], content.qualities[side].costs[0])
        for each in sorted((each for each in content.arcana.values() if each.side == side), key=_by_label):
            blank = tr("The card {card}. The GM says what it does.", card=content.cards[each.card].label)
            yield Offer(
                _name(content.quality_name, side, each.detail), cost, tr_text(each.note) or blank, _SIDES[side]()
            )


def _skills(content: Content, hero: Hero, creating: bool) -> Iterator[Offer]:
    for name, rank in sorted(hero.skills.items(), key=lambda pair: names.fold(content.skill_name(pair[0]))):
        if rank < prices.highest(content, hero, name, creating):
            cost = prices.skill_cost(content, hero, name, rank + 1, creating)
            yield Offer(
                _name(content.skill_name, name).plus(f" {rank + 1}"),
                cost,
                content.skill_of(name).summary,
                tr("Raise a skill"),
            )
    for name, skill in sorted(content.skills.items(), key=lambda pair: _by_label(pair[1])):
        if name not in hero.skills and content.offers("skills", name):
            cost = prices.skill_cost(content, hero, name, 1, creating)
            named = _name(content.skill_name, name)
            offer = Offer(named.plus(" 1"), cost, skill.summary, tr("New skill"))
            yield offer._replace(name=named.plus(":"), lacks="detail", entry=skill) if skill.fields else offer


def _emphases(content: Content, hero: Hero) -> Iterator[Offer]:
    for name, rank in sorted(hero.skills.items(), key=lambda pair: names.fold(content.skill_name(pair[0]))):
        skill, known = content.skill_of(name), hero.emphases.get(name, ())
        if len(known) < prices.most_emphases(content, hero, name, rank):
            named, cost, group = _name(content.skill_name, name), prices.EMPHASIS_COST, tr("Add an Emphasis")
            unknown = (each for each in content.emphases_of(name) if each not in known)
            yield from (Offer(named.plus(f" ({each})", f" ({tr_name(each)})"), cost, group=group) for each in unknown)
            if skill.open or skill.fields:
                yield Offer(named.plus(" ("), cost, group=group, lacks="emphasis")


def _knacks(content: Content, hero: Hero) -> Iterator[Offer]:
    """The next rank of each Knack within reach, at its price in ordinary XP."""
    for school in heritage.degrees(content, hero):
        left = heritage.knack_xp(content, hero, school)
        unknown = (k.id for k in content.knacks.values() if k.school == school and not knacks.rival(content, hero, k))
        for name in dict.fromkeys((*heritage.of_school(content, hero.sorcery.knacks, school), *unknown)):
            had = hero.sorcery.knacks.get(name, 0)
            if had < heritage.knack_cap(hero, school):
                covered = min(left, cost := heritage.knack_cost(had, had + 1))
                paid = tr("{spent} of {left} Knack XP.", spent=covered, left=left) if covered else ""
                named, note = _name(content.knack_name, name), f"{paid} {tr_text(content.knack_of(name).note)}".strip()
                offer = Offer(named.plus(f" {had + 1}"), cost - covered, note, tr("Raise a Knack"))
                yield offer._replace(name=named.plus(":"), lacks="detail") if name == knacks.UNLISTED else offer


def _qualities(content: Content, hero: Hero, shelf: Shelf, house: Sequence[HouseRule]) -> Iterator[Offer]:
    sign, details = -1 if shelf == Shelf.DISADVANTAGES else 1, [held.detail for held in hero.advantages]
    for rule in house:
        if (rule.kind == "Disadvantage") == (sign < 0) and rule.feature.id not in details:
            yield Offer(_Name(rule.feature.name, rule.feature.name), sign * rule.xp, rule.feature.note, _OWN())
    listed = (content.advantages if sign > 0 else content.disadvantages).values()
    for entry in sorted(listed, key=lambda entry: (entry.source != "table", _by_label(entry))):
        if entry.nation in ("", hero.nation) and entry.id not in _SOLD_APART:
            group = _OWN() if entry.source == "table" else tr_name(shelf.value)
            yield from (offer._replace(group=group) for offer in _advantages(content, hero, entry))


def completions(content: Content, hero: Hero, offer: Offer) -> list[Offer]:
    """The ways to finish an offer, where they can be listed. One that is left unfinished is for a word of one's own."""
    entry = offer.entry
    if isinstance(entry, Skill):
        unknown = (field for field in entry.fields if f"{entry.id}: {field}" not in hero.skills)
        return [
            *(Offer(offer.with_word(field, tr_name(field)), offer.cost) for field in unknown),
            offer._replace(note=tr("Type another")),
        ]
    if entry is None:
        return []
    held = schools.picked(hero, entry.id)
    priced = (
        (each, prices.advantage_cost(content, hero, entry, each.value, 1))
        for each in advantages.details(content, hero, entry)
    )
    return [
        Offer(offer.with_word(each.name, each.label), _signed(content, entry, cost))
        for each, cost in priced
        if each.value not in held and cost
    ]


def _signed(content: Content, entry: Advantage, cost: int | None) -> int | None:
    return -cost if cost and entry.id in content.disadvantages else cost


def offers(
    content: Content, hero: Hero, shelf: Shelf, *, creating: bool, house: Sequence[HouseRule] = ()
) -> list[Offer]:
    """What is on one shelf for this hero. A Disadvantage has a cost below 0."""
    match shelf:
        case Shelf.TRAITS:
            stats, ranks = EffectiveStats(content, hero), ((name, hero.bought(name) + 1) for name in TRAITS)
            return [
                Offer(
                    _name(tr_name, name).plus(f" {rank}"),
                    prices.trait_cost(stats, name, rank),
                    USES[name](),
                    tr("Raise a Trait"),
                )
                for name, rank in ranks
                if rank <= prices.highest(content, hero, name, creating)
            ]
        case Shelf.SKILLS:
            return list(_skills(content, hero, creating))
        case Shelf.EMPHASES:
            return list(_emphases(content, hero))
        case Shelf.SCHOOLS:
            return list(_schools(content, hero))
        case Shelf.SORCERY:
            return list(_sorcery(content, hero, creating))
        case Shelf.KNACKS:
            return list(_knacks(content, hero))
        case Shelf.ARCANA:
            return list(_arcana(content, hero))
    return list(_qualities(content, hero, shelf, house))


def stock(content: Content, hero: Hero, *, creating: bool, house: Sequence[HouseRule] = ()) -> dict[Shelf, list[Offer]]:
    """Every shelf that has something on it."""
    reachable = (shelf for shelf in Shelf if creating or shelf not in _AT_CREATION)
    return {
        shelf: found for shelf in reachable if (found := offers(content, hero, shelf, creating=creating, house=house))
    }
