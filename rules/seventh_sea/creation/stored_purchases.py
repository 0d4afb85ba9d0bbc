"""The purchases of a half-made hero, which are stored in English and shown in the campaign's language."""

from collections.abc import Callable
from dataclasses import replace

from rules.core import names
from rules.core.errors import Refusal
from rules.language.translate import tr_name
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import catalogue, labels
from rules.seventh_sea.content.catalogue import Advantage, Skill
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.creation import advantages, purchase_requests
from rules.seventh_sea.creation.purchase_requests import PurchaseRequest
from rules.seventh_sea.creation.requirements import anything_goes
from rules.seventh_sea.effects import house_rules
from rules.seventh_sea.rolling import roll_requests


def _read(table: SeaTable, typed: str) -> PurchaseRequest | None:
    try:
        return purchase_requests.read(table.content, typed, anything_goes, house_rules.for_sale(table))
    except Refusal:
        return None


def _with_ids(content: Content, hero: Hero, request: PurchaseRequest) -> PurchaseRequest:
    """A request with its detail and its Emphases as a sheet holds them."""
    thing = request.thing
    if isinstance(thing, Skill):
        key = catalogue.skill_named(thing, request.detail, hero.skills)
        emphases = (roll_requests.emphasis_named(thing, each, hero.emphases.get(key, ())) for each in request.emphases)
        return replace(request, detail=key.partition(": ")[2], emphases=tuple(emphases))
    if isinstance(thing, Advantage) and request.detail:
        found = names.matches(request.detail, advantages.details(content, hero, thing))
        return replace(
            request, detail=found[0].value if len(found) == 1 else advantages.own_detail(hero, request.detail)
        )
    return request


def _is_banned(content: Content, request: PurchaseRequest) -> bool:
    """Whether it is one that Théah does not have, which is read as a house Advantage of that name."""
    banned = (*content.banned_advantages, *content.banned_disadvantages)
    return request.entry in house_rules.SOLD_AS.values() and request.detail in banned


def _rank(request: PurchaseRequest) -> str:
    return "" if request.rank is None or request.agreed else f" {request.rank}"


def _spelled(request: PurchaseRequest, mark: Callable[[str], str]) -> str:
    """`mark` is given the last of its words, which alone can be quoted."""
    if not request.emphases:
        return request.entry + (f": {mark(request.detail)}" if request.detail else "") + _rank(request)
    skill = f"{request.entry}: {request.detail}" if request.detail else request.entry
    return f"{skill}{_rank(request)} ({mark(', '.join(request.emphases))})"


def in_english(table: SeaTable, hero: Hero, typed: str) -> str:
    """A purchase that has been made on this sheet, in words that are read the same in any language."""
    if not (request := _read(table, typed)):
        return typed
    if _is_banned(table.content, request) and not request.agreed:
        return request.detail + _rank(request)
    request = _with_ids(table.content, hero, request)
    spellings = (_spelled(request, mark) for mark in (str, purchase_requests.quoted))
    return next((spelling for spelling in spellings if _read(table, spelling) == request), typed)


def shown(table: SeaTable, stored: str) -> str:
    content, request = table.content, _read(table, stored)
    if request is None:
        return stored
    if request.agreed:
        return content.quality_name(request.entry, request.detail)
    if _is_banned(content, request):
        name = labels.shown(request.detail)
    elif isinstance(request.thing, Advantage):
        name = content.quality_name(request.entry, request.detail)
    else:
        key = f"{request.entry}: {request.detail}" if request.detail else request.entry
        name = content.skill_name(key) if isinstance(request.thing, str | Skill) else content.knack_name(key)
    return name + _rank(request) + (f" ({', '.join(map(tr_name, request.emphases))})" if request.emphases else "")
