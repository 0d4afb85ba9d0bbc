"""The moves that take a typed sheet or a template: a hero from paper, a thug or a beast, or a correction."""

from rules.campaigns import approvals, roster
from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.model import Name
from rules.core.names import Choice
from rules.core.pictures import Pictured
from rules.language.translate import tr
from rules.seventh_sea.character.sheet import Hero, Orders
from rules.seventh_sea.character.state import SeaMove, SeaTable
from rules.seventh_sea.content import labels
from rules.seventh_sea.content.catalogue import Beast
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.creation import drafts, purchase_requests, sheet_text
from rules.seventh_sea.creation.sheet_text import written
from rules.seventh_sea.effects import house_rules


class Template(Pictured):
    """Its picture is its sheet's, which the store then keeps after the original has gone."""

    tag = "Template"

    name: Name
    sheet: Hero


def _written_here(table: SeaTable, hero: Hero, typed: str) -> Hero:
    return house_rules.applied(table, written(table.content, hero, typed, table.require, house_rules.for_sale(table)))


def create(move: SeaMove, name: str, sheet: str) -> None:
    if sheet and not sheet_text.split(sheet):
        raise Refusal(
            tr(
                "That sheet has no entries. Type some, such as {example}, or leave sheet: out.",
                example=purchase_requests.example("Eisen; Agility 3"),
            ),
            "empty",
        )
    with approvals.unless_unusual(move):
        drafts.join(move, _written_here(move, Hero(id=0, name=limits.name(name), seat=move.seat), sheet))
        move.tell(tr("Typed in from paper, so no XP was counted."))


def edit(move: SeaMove, character: str, *, name: str = "", sheet: str = "") -> None:
    _edit(move, [move.acting(character)], name, sheet, None)


def edit_opponents(
    move: SeaMove, character: str, *, name: str = "", sheet: str = "", hidden: bool | None = None
) -> None:
    _edit(move, roster.gms_own(move, character), name, sheet, hidden)


def _edit(move: SeaMove, heroes: list[Hero], name: str, sheet: str, hidden: bool | None) -> None:
    if not (name or sheet or hidden is not None):
        raise Refusal(
            tr(
                "Nothing was given to change. Add name:, or sheet: with entries such as {example}.",
                example=purchase_requests.example("Agility 3; Guns 2"),
            ),
            "nothing-given",
        )
    if name and len(heroes) > 1:
        raise Refusal(tr("A name belongs to one character. Rename them one at a time."), "one-name-for-several")
    for hero in heroes:
        if sheet:
            with approvals.unless_unusual(move):
                move.put(_written_here(move, move.fresh(hero), sheet))
                corrected = tr("{hero}'s sheet is corrected: {entries}", hero=hero.name, entries=limits.one_line(sheet))
                move.tell(corrected, hero, secret=not hero.is_players)
        if name:
            hero = roster.rename(move, hero, name)
        if hidden:
            roster.hide(move, hero)
        elif hidden is not None:
            roster.show(move, hero)
    move.game.carry_on(move)


def _beast(content: Content, entry: Beast) -> Hero:
    blank = Hero(id=0, name=entry.name, reputation=0, features=entry.abilities, orders=Orders(soul="never"))
    return written(content, blank, entry.note)


def templates(table: SeaTable) -> list[Choice[Hero | Beast | str]]:
    """A saved sheet, a beast or a typed sheet. Building every sheet is slow, so that waits for the choice."""
    saved = [Choice(each.name, each.sheet, id=each.id) for each in table.all(Template)] if table.is_gm else []
    return [
        *saved,
        *(labels.choice(entry.name, entry.note, entry.other_names) for entry in table.content.opponents.values()),
        *(labels.choice(entry.name, entry, entry.other_names) for entry in table.content.beasts.values()),
    ]


def must_be_one_villain(typed: object, count: int) -> None:
    if typed or count != 1:
        raise Refusal(
            tr("The builder makes one villain, here. Leave out villain:, or template:, sheet:, count: and scene:."),
            "not-one-villain",
        )


def add_opponents(
    move: SeaMove,
    name: str,
    *,
    template: str = "",
    sheet: str = "",
    count: int = 1,
    hidden: bool = False,
    scene: str = "",
) -> None:
    """With no template and no sheet, a name that is a template's means that one, and any other a thug."""
    move.gm_only(tr("Only the GM can add the GM's characters."))
    name = limits.name(name)
    model: Hero | Beast | str = ""
    if template:
        model = names.pick(template, templates(move), tr("template"))
    elif not sheet:
        model = names.exactly(name, templates(move), any_language=False) or move.content.opponents["Thug"].note
    if isinstance(model, Beast):
        model = _beast(move.content, model)
    blank = Hero(id=0, name=name, reputation=0)
    hero = _written_here(
        move, written(move.content, blank, model) if isinstance(model, str) else model.but(name=name), sheet
    )
    if hero.profile.wounds and not isinstance(model, Hero):
        # Those with no wound levels of their own are too slight to spend Soul.
        hero = hero.but(orders=Orders(soul="never"))
    roster.add_gms(move, hero, how_many=count, hidden=hidden, scene=scene or None)


def save_template(move: SeaMove, character: str, name: str = "", *, remove: bool = False) -> None:
    move.gm_only(tr("Only the GM can keep templates."))
    saved = [Choice(each.name, each) for each in move.all(Template)]
    if remove:
        gone = names.pick(name or character, saved, tr("saved template"))
        move.drop(gone)
        move.tell(tr("Deleted the template {template}", template=gone.name), secret=True)
        return
    hero = move.subject(character)
    name = limits.name(name or hero.group or hero.name)
    old = names.called(name, saved)
    limits.amount(len(saved) + (not old), tr("number of templates"), most=limits.ON_SHEET)
    sheet = move.game.portable(move, hero).but(
        id=0, seat=None, group=None, retired=False, away=False, wounds=0, soul_spent=0, conditions={}
    )
    move.put(Template(id=old.id if old else move.mint(), name=name, sheet=sheet, picture=sheet.picture))
    move.tell(tr("Saved the template {template}", template=name), secret=True)
