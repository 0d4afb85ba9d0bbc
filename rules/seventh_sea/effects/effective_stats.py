"""A character's Traits, ranks and other numbers at one moment, after every effect that applies to them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import starmap
from typing import Any, NamedTuple, TypeVar

from rules.seventh_sea.character import arms, deck, heritage, schools
from rules.seventh_sea.character.sheet import Hero, Item
from rules.seventh_sea.content import amounts
from rules.seventh_sea.content.amounts import Amount
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import (
    Act,
    ActionEffect,
    Effect,
    Feature,
    FlagEffect,
    FlagName,
    GrantEffect,
    GrantName,
    Lasting,
    StatEffect,
    StatName,
    clauses,
)
from rules.seventh_sea.content.traits import RINGS, TRAITS

E = TypeVar("E", bound=Effect)


class Source(NamedTuple):
    """A feature that a character has, such as an Advantage, a stance or a lasting effect."""

    feature: Feature
    rank: int = 1
    """What `rank` means in its amounts."""
    lasting: Lasting | None = None


def entry_of(feature_id: str) -> str:
    """The id of the catalogue entry behind a feature or a skill: `Paragon` for `Paragon: Duty`."""
    return feature_id.partition(":")[0]


class Found(NamedTuple):
    """The character and the feature that an effect comes from."""

    owner: EffectiveStats
    source: Source

    @property
    def name(self) -> str:
        """The feature's, to show."""
        return self.source.feature.label

    @property
    def id(self) -> str:
        return self.source.feature.id

    def value(self, amount: Amount) -> int:
        return self.owner.value(amount, self.source.rank)


@lru_cache(maxsize=4_096)
def _advantage(content: Content, name: str, detail: str) -> Feature:
    entry = content.qualities[name]
    variant = entry.variants.get(detail)
    effects = []
    for effect in (*entry.effects, *(variant.effects if variant else ())):
        effect = effect.but(when=tuple(clause.replace("$", detail) for clause in effect.when))
        if isinstance(effect, StatEffect) and effect.stat == "$":
            effect = effect.but(stat=detail)
        effects.append(effect)
    key = f"{name}: {detail}" if detail else name
    return entry.but(id=key[:80], name=content.english_quality_name(name, detail)[:80], effects=tuple(effects))


@lru_cache(maxsize=1_024)
def _masteries(content: Content, name: str, rank: int) -> tuple[Source, ...]:
    reached = ((at, effects) for at, effects in content.skill_of(name).masteries.items() if at <= rank)
    key, shown = name[:70], (content.skill_of(name).name + name.removeprefix(entry_of(name)))[:70]
    return tuple(
        Source(Feature(id=f"{key} {at}", name=f"{shown} {at}", effects=effects), rank) for at, effects in reached
    )


@lru_cache(maxsize=32)
def _core(content: Content) -> tuple[Source, ...]:
    return tuple(map(Source, content.core.values()))


def sources(content: Content, hero: Hero) -> Iterator[Source]:
    """Everything on a sheet that has effects. A new kind of feature joins the engine here."""
    yield from _core(content)
    for name, rank in hero.skills.items():
        yield from _masteries(content, name, rank)
    for held in hero.advantages:
        yield Source(_advantage(content, held.name, held.detail), held.rank)
    for technique, rank in schools.learned(content, hero):
        yield Source(technique, rank)
    if hero.fight.position and (held_sword := hero.at("hand")) and held_sword.name == "Greatsword":
        yield Source(content.positions[hero.fight.position])
    if arcanum := deck.of(content, hero):
        yield Source(arcanum)
    yield from starmap(Source, heritage.features(content, hero))
    yield from map(Source, hero.features)
    for item in hero.items:
        if item.place == "worn" and not item.broken:
            yield from map(Source, arms.features(content, item))
    yield Source(content.stances[hero.fight.stance], hero.fight.full_defense)
    for name, level in hero.conditions.items():
        yield Source(content.conditions[name], level)
    for lasting in hero.lasting:
        yield Source(
            Feature.model_construct(id=lasting.name, name=lasting.shown or lasting.name, effects=(lasting.effect,)),
            lasting=lasting,
        )


def sheet_tags(content: Content, hero: Hero) -> set[str]:
    fight = hero.fight
    tags = {f"stance:{fight.stance}", f"turn:{fight.turn}", f"turn:round {fight.round}"}
    marks = {
        "turn:first": fight.first,
        "turn:round start": fight.round and not fight.committed and fight.turn != "acted",
        "turn:held": fight.held >= 5 and fight.turn == "own" and not fight.attacked,
        "turn:harmed": fight.harmed,
        "attack:just loaded": fight.loaded_for_free,
        "is:fighting": fight.round,
        "is:aboard": fight.aboard,
        "is:monster": hero.profile.monster,
        "has:four legs": hero.profile.four_legged,
    }
    tags.update(tag for tag, on in marks.items() if on)
    tags.update(f"has:{name} 5" for name, rank in hero.skills.items() if rank >= 5)
    tags.update(f"condition:{name}" for name in hero.conditions)
    tags.update(f"has:{held.name}" for held in hero.advantages)
    tags.update(f"emphasis:{name}" for names in hero.emphases.values() for name in names)
    for item in arms.in_hand(content, hero):
        spaces = ("holding", "hand" if item.place == "hand" else "off hand")
        tags.update(f"{space}:{word}" for space in spaces for word in arms.words(content, item))
    if arms.dual_wielding(content, hero):
        tags.add("off hand:Second weapon")
    return tags


_Index = Mapping[tuple[str, object], list[tuple[Effect, Source]]]
"""Effects that are always on, by their side, and then by their kind or by the stat that they change."""


def _indexed(held: Iterable[Source]) -> _Index:
    index: dict[tuple[str, object], list[tuple[Effect, Source]]] = {}
    for source in held:
        for effect in source.feature.effects:
            if effect.on == "always":
                key = effect.stat if isinstance(effect, StatEffect) else type(effect)
                index.setdefault((effect.side, key), []).append((effect, source))
    return index


class _Sheet:
    """One version of a sheet, compared by identity. A move looks at the same one dozens of times."""

    def __init__(self, hero: Hero) -> None:
        self.hero = hero

    def __hash__(self) -> int:
        return id(self.hero)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Sheet) and other.hero is self.hero


@lru_cache(maxsize=256)
def _read(content: Content, sheet: _Sheet) -> tuple[frozenset[str], tuple[Source, ...], _Index]:
    held = tuple(sources(content, sheet.hero))
    return frozenset(sheet_tags(content, sheet.hero)), held, _indexed(held)


class EffectiveStats:
    def __init__(
        self,
        content: Content,
        hero: Hero,
        tags: Iterable[str] = (),
        *,
        weapon: Item | None = None,
        foe: Hero | None = None,
        also: Iterable[Feature] = (),
        values: Mapping[str, int] | None = None,
    ) -> None:
        """`also` holds features of the moment, such as a maneuver, and `values` its numbers, such as `Raises`."""
        self.content = content
        self.hero = hero
        self.foe = foe
        self.values = values or {}
        standing, held, index = _read(content, _Sheet(hero))
        self.tags = {*standing, *tags}
        passing = list(map(Source, also))
        if weapon:
            self.tags.update(f"weapon:{word}" for word in arms.words(content, weapon))
            if weapon.place != "worn":
                passing += map(Source, arms.features(content, weapon))
        self.sources = (*held, *passing)
        self._indexes: list[tuple[str, _Index]] = [("own", index), ("own", _indexed(passing))]
        if foe:
            theirs, _, aimed = _read(content, _Sheet(foe))
            self.tags.update(f"foe:{tag}" for tag in theirs)
            self.tags.update(["foe:is:Prey", "foe:is:monster"] if schools.is_prey(hero, foe) else [])
            self._indexes.append(("foe", aimed))

    def _bearing(self, key: object, *, fitting: bool = False) -> list[tuple[Any, Found]]:
        """The effects of one kind that are always on: the character's own, and the foe's that are aimed at them."""
        bearing = []
        for side, index in self._indexes:
            theirs = side == "foe" and self.foe
            other = self.hero if theirs else self.foe
            for effect, source in index.get((side, key), ()):
                if fitting and not effect.fits(self.tags):
                    continue
                if source.lasting is None or source.lasting.against in (None, other and other.id):
                    bearing.append((effect, Found(EffectiveStats(self.content, theirs) if theirs else self, source)))
        return bearing

    def _every(self) -> Iterator[tuple[Effect, Found]]:
        for key in dict.fromkeys(key for _, index in self._indexes for _, key in index):
            yield from self._bearing(key)

    def effects(self, kind: type[E]) -> list[tuple[E, Found]]:
        if kind is not StatEffect:
            return self._bearing(kind, fitting=True)
        return [(e, found) for e, found in self._every() if isinstance(e, kind) and e.fits(self.tags)]

    def spent(self) -> tuple[tuple[int, str], ...]:
        """The holder and id of each effect that a roll made now would use up."""
        every = self._every() if self.hero.lasting or (self.foe and self.foe.lasting) else ()
        once = (found for effect, found in every if effect.once and found.source.lasting and effect.fits(self.tags))
        return tuple(dict.fromkeys((found.owner.hero.id, found.id) for found in once))

    def circumstances(self) -> dict[str, str]:
        """What could be declared to bring another effect to bear, each with the feature that it would bring."""
        offered: dict[str, str] = {}
        for effect, found in self._every():
            wanted = (tag for negated, tags in clauses(effect.when) if not negated for tag in sorted(tags))
            for tag in wanted:
                if tag.startswith("about:") and effect.fits(self.tags | {tag}):
                    offered.setdefault(tag.removeprefix("about:"), found.name)
        return offered

    def flagged_by(self, flag: FlagName) -> Feature | None:
        setting = (found for effect, found in self.effects(FlagEffect) if effect.flag == flag)
        return next((found.source.feature for found in setting), None)

    def flag(self, flag: FlagName) -> str:
        """The label of whatever sets a flag, or nothing."""
        return feature.label if (feature := self.flagged_by(flag)) else ""

    def _changes(self, stat: str) -> list[tuple[StatEffect, Found]]:
        return self._bearing(stat, fitting=True)

    def additions(self, stat: StatName) -> list[tuple[str, int]]:
        added: dict[str, int] = {}
        for effect, found in self._changes(stat):
            added[found.name] = added.get(found.name, 0) + found.value(effect.add)
        return [(name, amount) for name, amount in added.items() if amount]

    def named(self, stat: StatName) -> list[str]:
        return list(dict.fromkeys(found.name for _, found in self._changes(stat)))

    def stat(self, stat: StatName, base: int = 0) -> int:
        if not (changes := self._changes(stat)):
            return base
        base = min((found.value(e.becomes) for e, found in changes if e.becomes is not None), default=base)
        return base + sum(found.value(effect.add) for effect, found in changes)

    def grant(self, grant: GrantName) -> int:
        return sum(found.value(effect.amount) for effect, found in self.effects(GrantEffect) if effect.grant == grant)

    def cost(self, act: Act, usual: int) -> int:
        return min([usual, *(effect.cost for effect, _ in self.effects(ActionEffect) if effect.act == act)])

    def _ranked(self, stat: str, bought: int) -> int:
        # A rank's amounts read bought ranks only, so that no rank can depend on itself.
        for effect, found in self._changes(stat):
            base = bought if effect.becomes is None else found.owner.value(effect.becomes, found.source.rank, raw=True)
            bought = base + found.owner.value(effect.add, found.source.rank, raw=True)
        return bought

    def trait(self, name: str) -> int:
        """A Trait, or a Ring: the lower of its two."""
        return max(1, min(self._ranked(trait, self.hero.bought(trait)) for trait in RINGS.get(name, (name,))))

    def rank(self, skill: str) -> int:
        return max(0, self._ranked(f"skill:{skill}", self.hero.skills.get(skill, 0)))

    def _bought(self, name: str) -> int:
        return min(map(self.hero.bought, RINGS.get(name, (name,))))

    @cached_property
    def insight(self) -> int:
        # Only fixed amounts count, since a formula could name Insight Rank itself.
        bonus = sum(effect.add for effect, _ in self._changes("Insight") if isinstance(effect.add, int))
        return 10 * sum(map(self._bought, RINGS)) + sum(self.hero.skills.values()) + bonus

    @property
    def insight_rank(self) -> int:
        return max(1, 2 + (self.insight - 150) // 25)

    def look_up(self, name: str, rank: int = 1, *, raw: bool = False) -> int:
        """What a name in an amount stands for. An unknown one is a skill that the character lacks."""
        if name in TRAITS or name in RINGS:
            return self._bought(name) if raw else self.trait(name)
        if name == "Insight Rank":
            return self.insight_rank
        known = {
            "rank": rank,
            "Integrity Rank": self.hero.integrity // 10,
            "Reputation Rank": self.hero.reputation // 10,
            "Initiative": self.hero.fight.initiative,
            "held": self.hero.fight.held,
        }
        return {**self.hero.skills, **known, **self.values}.get(name, 0)

    def value(self, amount: Amount, rank: int = 1, *, raw: bool = False) -> int:
        return amounts.value(amount, lambda name: self.look_up(name, rank, raw=raw))

    @property
    def soul_most(self) -> int:
        return max(0, self.stat("Soul Points", self.trait("Soul")))

    @property
    def soul(self) -> int:
        return max(0, self.soul_most - self.hero.soul_spent)
