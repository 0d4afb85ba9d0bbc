"""Reading purchases as they are typed, such as `Agility 3; Guns (Pistol); Luck`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.core import limits, names
from rules.core.errors import Breach, Refusal
from rules.core.names import Choice
from rules.language import languages
from rules.language.languages import ENGLISH
from rules.language.translate import tr, tr_name
from rules.seventh_sea.character import schools
from rules.seventh_sea.content import catalogue, labels, traits
from rules.seventh_sea.content.catalogue import Advantage, Skill
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import GrantEffect
from rules.seventh_sea.content.sorceries import Knack
from rules.seventh_sea.creation.requirements import QUALITIES, Require, anything_goes
from rules.seventh_sea.effects.house_rules import SOLD_AS, HouseRule
from rules.seventh_sea.rolling import roll_requests

_RANKED = re.compile(r"(.*?)(?:[ =:]+(\d{1,3})|\s+(apprentice|journeyman|adept|master))?", re.IGNORECASE)
_BRACKETED_RANK = re.compile(r"\((?:rank )?(\d{1,3})(?: points?)?\)$", re.IGNORECASE)
_QUOTED = re.compile(r"([^“]*)(: ?|\()“([^“”]*)”\)?( +\d{1,3})?")
_ENTRY = re.compile(r"(?:“[^“”]*”|\([^()]*\)|(?<=\d),(?=\d)|[^;,])+")
_STRAIGHT_QUOTES = str.maketrans("“”", '""')
_DEGREES = {"apprentice": 1, "journeyman": 2, "adept": 2, "master": 3}


@lru_cache(maxsize=32)
def _banned(content: Content) -> list[Choice[str]]:
    return [
        labels.choice(name, name, (name.partition(": ")[2] or name,))
        for name in (*content.banned_advantages, *content.banned_disadvantages)
    ]


@lru_cache(maxsize=32)
def _techniques(content: Content) -> list[Choice[tuple[str, int]]]:
    """Each school's ranks by their whole names, since another language may not put the rank last."""
    return [
        labels.choice(technique.name, (school.id, rank))
        for school in content.schools.values()
        for rank, technique in enumerate(school.techniques, 1)
    ]


@lru_cache(maxsize=32)
def purchasable(content: Content) -> list[Choice[str | Skill | Advantage | Knack]]:
    return [
        *traits.BUYABLE,
        *catalogue.choices(content.skills.values()),
        *catalogue.choices(content.qualities.values()),
        *catalogue.choices(content.knacks.values()),
    ]


@dataclass(frozen=True, slots=True)
class PurchaseRequest:
    """One typed purchase: `Agility`, `Lore: Law 3`, `Guns (Pistol)` or `Languages: Théan`."""

    thing: str | Skill | Advantage | Knack
    detail: str = ""
    emphases: tuple[str, ...] = ()
    rank: int | None = None
    agreed: bool = False
    """Its `rank` is a price that the GM has already set."""

    @property
    def entry(self) -> str:
        """The id of the Trait, skill, Advantage or Knack."""
        return self.thing if isinstance(self.thing, str) else self.thing.id


def example(english: str) -> str:
    """A list of purchases for a hint, in the current language."""
    return "; ".join(map(roll_requests.shown, english.split("; ")))


def quoted(words: str) -> str:
    """Somebody's own words, marked so that nothing in them is read as a rank, an Emphasis or another purchase."""
    return f"“{limits.one_line(words).translate(_STRAIGHT_QUOTES)}”"


def needs_quotes(words: str) -> bool:
    """Whether part of a detail would otherwise be read as something else."""
    ranked = _RANKED.fullmatch(words)
    return not ranked or ranked[1] != words or any(mark in words for mark in ",;()")


def read(content: Content, typed: str, require: Require, house: Sequence[HouseRule] = ()) -> PurchaseRequest:
    """What a typed purchase names. `house` is the table's own rules that are for sale."""
    if literal := _QUOTED.fullmatch(typed.strip()):
        head, opener, words, rank_typed = literal.groups("")
        request = read(content, head + rank_typed, require, house)
        if isinstance(request.thing, Skill) and opener == "(":
            return replace(request, emphases=(limits.name(words, tr("Emphasis")),))
        if not isinstance(request.thing, str):
            return replace(request, detail=limits.name(words, tr("detail")))
    spellings = [
        Choice(
            r.feature.name,
            r,
            (content.quality_name(SOLD_AS[r.kind], r.feature.name), f"{SOLD_AS[r.kind]}: {r.feature.id}"),
        )
        for r in house
    ]
    if rule := names.exactly(typed, spellings):
        return PurchaseRequest(content.qualities[SOLD_AS[rule.kind]], rule.feature.id, rank=rule.xp, agreed=True)
    if languages.current() is not ENGLISH and (taught := names.exactly(typed, _techniques(content))):
        return PurchaseRequest(content.qualities[schools.TRAINING], taught[0], rank=taught[1])
    typed, emphases = roll_requests.split_emphasis(_BRACKETED_RANK.sub(r" \1", limits.text(typed, tr("purchase"), 300)))
    ranked = _RANKED.fullmatch(typed)
    assert ranked
    text, rank = ranked[1], int(ranked[2]) if ranked[2] else _DEGREES.get((ranked[3] or "").lower())
    if banned := names.exactly(text, _banned(content)) or names.exactly(text.partition(":")[0], _banned(content)):
        require(
            False,
            tr("{advantage} is not available in Théah. Choose something else.", advantage=labels.shown(banned)),
            Breach("not-available", QUALITIES, entry=banned),
        )
        return PurchaseRequest(
            content.qualities["House Advantage" if banned in content.banned_advantages else "House Disadvantage"],
            banned,
            rank=rank,
        )
    if school := names.exactly(text, schools.details(content, schools.TRAINING)):
        return PurchaseRequest(content.qualities[schools.TRAINING], school, rank=rank)
    pieces = text.split(":")
    # The longest name wins, since `Inheritance: Dracheneisen` has a colon of its own.
    cut = next(
        (at for at in range(len(pieces), 1, -1) if names.exactly(":".join(pieces[:at]), purchasable(content))), 1
    )
    thing = names.pick(":".join(pieces[:cut]), purchasable(content), tr("Trait, skill or Advantage"))
    detail = limits.text(":".join(pieces[cut:]), tr("detail"), limits.NAME)
    if isinstance(thing, Advantage | Knack):
        return PurchaseRequest(thing, detail or limits.text(emphases, tr("detail"), limits.NAME), rank=rank)
    if isinstance(thing, str) and (detail or emphases):
        raise Refusal(
            tr("{trait} is a Trait, and takes only a rank. Type it as {trait} 3.", trait=tr_name(thing)),
            "takes-only-a-rank",
        )
    return PurchaseRequest(thing, detail, tuple(names.split(emphases)), rank)


def split(typed: str, what: str = "", limit: int = limits.FREE_TEXT) -> list[str]:
    """Entries end at a new line, a semicolon or a comma, but not inside brackets, quotes or a number."""
    listed = limits.text(";".join(typed.splitlines()), what or tr("list"), limit)
    return [entry.strip() for entry in _ENTRY.findall(listed) if entry.strip()]


def changes_prices(content: Content, typed: str) -> bool:
    """Whether a purchase makes others cheaper or dearer, as Castillian Education and Obtuse do."""
    try:
        thing = read(content, typed, anything_goes).thing
    except Refusal:
        return False
    return isinstance(thing, Advantage) and any(isinstance(effect, GrantEffect) for effect in thing.effects)
