"""House rules, naval rules and the table's options as part of a setting's file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field, ValidationError

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.model import Model
from rules.house import reading, toml_files
from rules.house.events import EntryChange
from rules.house.kinds import Tables
from rules.language.formats import joined
from rules.language.translate import book_name, headed, tr, tr_name
from rules.seventh_sea.character.state import SeaMove, SeaTable, change_options, table_options
from rules.seventh_sea.content import catalogue
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.effects import house_rules
from rules.seventh_sea.effects.house_rules import HouseRule
from rules.seventh_sea.house import blanks, entry_faults
from rules.seventh_sea.naval import blanks as naval

_NOUNS = {
    "house_rules": book_name("house rule"),
    "naval_rules": book_name("naval rule"),
    "options": book_name("option"),
}
HEADINGS = tuple(_NOUNS)


class _Options(Model):
    """Named as the options of /house options are."""

    odd_die: bool = False
    counter_rerolls: bool = False
    wounds: Annotated[int, Field(ge=2, le=5)] = 2


@dataclass
class _Read:
    rules: dict[str, HouseRule] = field(default_factory=dict)
    naval: dict[str, str] = field(default_factory=dict)
    options: dict[str, object] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


def _options(table: SeaTable) -> _Options:
    now = table_options(table)
    return _Options.model_construct(
        odd_die=now.odd_die_pays, counter_rerolls=now.counter_rerolls, wounds=now.wound_multiplier
    )


def _row(rule: HouseRule) -> dict[str, object]:
    own = rule.model_dump(mode="json", exclude_defaults=True, exclude={"id", "feature"})
    return own | rule.feature.model_dump(mode="json", exclude_defaults=True, exclude={"id", "name"})


def exported(table: SeaTable) -> Tables:
    tables = {
        "house_rules": {rule.feature.id: _row(rule) for rule in house_rules.rules(table)},
        "naval_rules": dict(naval.entered(table)),
        "options": _options(table).model_dump(exclude_defaults=True),
    }
    return {heading: rows for heading, rows in tables.items() if rows}


def _rule(content: Content, typed: str, row: object) -> HouseRule:
    """Raises `Refusal` or `ValidationError`."""
    if not isinstance(row, dict) or not toml_files.is_bounded(row):
        raise Refusal(tr("It is not a table of fields, or is too large."), "wrong-field")
    own = {name: row[name] for name in ("kind", "xp", "said") if name in row}
    terms = {name: value for name, value in row.items() if name not in own}
    name = key = limits.name(typed)
    if blank := names.exactly(name, catalogue.choices(blanks.in_the_book(content).values()), any_language=False):
        name, key, own["kind"], own["xp"] = blank.name, blank.id, "blank", 0
    elif own.get("kind", "blank") == "blank":
        raise Refusal(
            tr(
                "It is none of the book's blanks. Give its kind: {kinds}.",
                kinds=joined(list(house_rules.SOLD_AS), "or"),
            ),
            "not-a-blank",
        )
    else:
        blanks.check_name(name)
    return HouseRule.model_validate({**own, "id": 0, "feature": {**terms, "name": name, "id": key}})


def _read_one(content: Content, read: _Read, heading: str, name: str, row: object) -> None:
    if heading == "options":
        read.options |= _Options.model_validate({name: row}).model_dump(exclude_unset=True)
    elif heading == "naval_rules":
        blank = names.pick(name, naval.CHOICES, tr("naval rule"))
        read.naval[blank] = naval.read(blank, str(row))
    else:
        rule = _rule(content, name, row)
        if read.rules.setdefault(names.identity(rule.feature.id), rule) is not rule:
            raise Refusal(tr("It is given twice. Keep one."), "given-twice")


def _read(content: Content, tables: Tables) -> _Read:
    read = _Read()
    for heading, rows in tables.items():
        if not isinstance(rows, Mapping) or len(rows) > blanks.MOST_RULES:
            read.faults.append(
                tr(
                    "{heading}: It is a table of at most {most} things, by name.",
                    heading=heading,
                    most=blanks.MOST_RULES,
                )
            )
            continue
        for name, row in rows.items():
            label = f"{name[: limits.NAME]} ({tr_name(_NOUNS[heading])})"
            try:
                _read_one(content, read, heading, name, row)
            except Refusal as refusal:
                read.faults.append(headed(label, refusal))
            except ValidationError as error:
                read.faults += (headed(label, fault) for fault in dict.fromkeys(reading.explained(error)))
    return read


def faults(content: Content, tables: Tables) -> Iterator[str]:
    read = _read(content, tables)
    yield from read.faults
    for rule in read.rules.values():
        for fault in entry_faults.of_feature(content, rule.feature):
            yield tr("{feature} (house rule): {fault}", feature=rule.feature.label, fault=fault)


def differences(table: SeaTable, tables: Tables) -> list[EntryChange]:
    read = _read(table.content, tables)
    made = {names.identity(rule.feature.id): _row(rule) for rule in house_rules.rules(table)}
    options, chosen = dict(_options(table)), _options(table).model_dump(exclude_defaults=True)
    compared: list[tuple[str, str, object, object]] = [
        *(("house_rules", rule.feature.label, made.get(key), _row(rule)) for key, rule in read.rules.items()),
        *(("naval_rules", name, naval.entered(table).get(name), rule) for name, rule in read.naval.items()),
        *(("options", name, chosen.get(name), value) for name, value in read.options.items() if value != options[name]),
    ]
    return [
        EntryChange(
            verb="added" if old is None else "changed", noun=_NOUNS[heading], name=name, replaces=old is not None
        )
        for heading, name, old, new in compared
        if old != new
    ]


def take_up(move: SeaMove, tables: Tables) -> None:
    read = _read(move.content, tables)
    made = {names.identity(rule.feature.id): rule for rule in house_rules.rules(move)}
    limits.amount(len(made | read.rules), tr("number of house rules"), least=0, most=blanks.MOST_RULES)
    for key, rule in read.rules.items():
        if key not in made or _row(made[key]) != _row(rule):
            move.put(rule.but(id=made[key].id if key in made else move.mint()))
    house_rules.apply_to_all(move)
    if read.naval:
        naval.store(move, {**naval.entered(move), **read.naval})
    if read.options:
        now = _options(move).but(**read.options)
        change_options(move, odd_die_pays=now.odd_die, counter_rerolls=now.counter_rerolls, wound_multiplier=now.wounds)
