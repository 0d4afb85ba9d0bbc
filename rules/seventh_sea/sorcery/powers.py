"""The powers that a character can use, the handler of each, and what each asks for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.core import names
from rules.core.errors import Breach, Forbidden
from rules.core.names import Choice
from rules.language.languages import ENGLISH, speaking
from rules.language.translate import Message, tr, tr_context, tr_text
from rules.seventh_sea.character import heritage
from rules.seventh_sea.character.sheet import Hero
from rules.seventh_sea.character.state import SeaTable
from rules.seventh_sea.content import catalogue, labels, traits
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.sorceries import APPRENTICE, DEGREE_NAMES, Asked, Option, Power
from rules.seventh_sea.effects import triggers
from rules.seventh_sea.effects.effective_stats import EffectiveStats
from rules.seventh_sea.rolling import roll_requests
from rules.seventh_sea.rolling.rolls import Roll
from rules.seventh_sea.sorcery import (
    druidism,
    glamour,
    porte,
    power_handlers,
    rogers,
    rune_gifts,
    runes,
    sorte,
    undoing,
)
from rules.seventh_sea.sorcery.power_handlers import Cast, Casting, PowerHandler

_LISTED_ONE_BY_ONE = ("invoke", "speak", "own rune")
"""What these ask for depends on the rune, so each rune is offered as a power of its own."""
_WITH_A_CHOICE = {"speak": Message("Speak the name {choice}"), "own rune": Message("Use {choice}")}
_FIRST_ASCENDANT = Asked(hint=Message("The ascendant Knack").english)
"""A druid who has never named one cannot leave it out."""


class Offer(NamedTuple):
    """A power as it is listed for a character. Each rune or object that it could use makes an entry of its own."""

    power: Power
    choice: str = ""
    rune: str = ""
    choice_name: str = ""
    """The English name of the rune, or what its holder calls the object."""

    @property
    def name(self) -> str:
        """Its label in English, whatever the current language."""
        if not self.choice:
            return self.power.name
        with speaking(ENGLISH.code):
            return self.label

    @property
    def label(self) -> str:
        if not self.choice:
            return self.power.label
        choice = self.choice_name if self.power.handler == "speak" else labels.shown(self.choice_name)
        if worded := _WITH_A_CHOICE.get(self.power.handler):
            return worded(choice=choice)
        return f"{self.power.label} {choice}"

    @property
    def key(self) -> str:
        return self.as_choice().key

    def as_choice(self, *aliases: str) -> Choice["Offer"]:
        return Choice(self.name, self, aliases, translated=lambda: self.label)

    def note(self, content: Content) -> str:
        return tr_text(content.runes[self.rune].note if self.rune else self.power.note)

    def asks(self, content: Content, hero: Hero) -> Mapping[Option, Asked]:
        if self.rune:
            return content.runes[self.rune].asks
        if self.power.school == "Druidism" and "choice" in self.power.asks and not hero.sorcery.ascendant:
            return {**self.power.asks, "choice": _FIRST_ASCENDANT}
        return self.power.asks

    def missing(self, content: Content, hero: Hero, given: Cast) -> list[Option]:
        wanted = (option for option, asked in self.asks(content, hero).items() if not asked.optional)
        return [option for option in wanted if getattr(given, option) in ("", None)]


def handler_of(power: Power) -> PowerHandler:
    return HANDLERS[power.handler] if power.handler else PowerHandler(power_handlers.use_and_lay)


def listed(table: SeaTable, hero: Hero, power: Power, option: Option) -> Sequence[Choice[str]] | None:
    """What an option may name, or None where any words will do."""
    handler = handler_of(power)
    if lister := {"choice": handler.choice, "text": handler.text}.get(option):
        return lister(table, hero)
    return catalogue.words(power.choices) if option == "choice" and power.choices else None


def degree_label(content: Content, school: str, degree: int) -> str:
    return labels.shown(f"{content.sorceries[school].name} {DEGREE_NAMES[degree - 1]}")


def unmet(content: Content, hero: Hero, power: Power) -> Iterator[Forbidden]:
    if power.anyone:
        return
    if heritage.degree(content, hero, power.school) < power.degree:
        degree = degree_label(content, power.school, power.degree)
        yield Forbidden(
            tr(
                "{power} needs the degree of {degree}, which {hero} lacks. Buy it with /sea xp.",
                power=power.label,
                degree=degree,
                hero=hero.name,
            ),
            Breach("degree-lacking", "Sorcery", hero.id, power.id),
        )
    if power.knack and power.knack not in heritage.ranks(content, hero):
        knack = content.knack_name(power.knack)
        yield Forbidden(
            tr(
                "{power} needs a rank in {knack}, which {hero} lacks. Buy one with /sea xp.",
                power=power.label,
                knack=knack,
                hero=hero.name,
            ),
            Breach("knack-lacking", "Sorcery", hero.id, power.knack),
        )


def knows(content: Content, hero: Hero, power: Power) -> bool:
    return not any(unmet(content, hero, power))


def _offer(content: Content, hero: Hero, power: Power, choice: str) -> Offer:
    rune = runes.meant(hero, power.handler, choice)
    return Offer(power, choice, rune, choice if power.handler == "speak" else content.runes[rune].name)


def offers(table: SeaTable, hero: Hero) -> list[Choice[Offer]]:
    """What a character could use just now."""
    found: list[Choice[Offer]] = []
    for power in table.content.powers.values():
        at_hand = handler_of(power).at_hand or handler_of(power).choice
        if not knows(table.content, hero, power) or (at_hand and not at_hand(table, hero)):
            continue
        if power.handler in _LISTED_ONE_BY_ONE:
            for each in listed(table, hero, power, "choice") or ():
                offer = _offer(table.content, hero, power, each.value)
                by_ids = offer._replace(power=power.but(name=power.id), choice_name=each.value)
                found.append(offer.as_choice(*each.spellings, by_ids.name))
        else:
            found.append(Offer(power).as_choice(*power.other_names))
    return found


def named(table: SeaTable, hero: Hero, typed: str, choice: str = "") -> Offer:
    """The power that was typed: one that the character can use, or else any, so that a refusal can name its needs."""
    every = [Offer(power).as_choice(*power.other_names) for power in table.content.powers.values()]
    for key, rune in table.content.runes.items():
        invoked = Offer(table.content.powers["Invoke"], key, key, rune.name)
        every.append(invoked.as_choice(rune.label, rune.name, key, f"Invoke {key}"))
    own = offers(table, hero)
    # `Sterk` alone means the rune that one has become before the one that would need a roll.
    own.sort(key=lambda each: each.value.power.handler != "own rune")
    offer = names.exactly(typed, own) or names.exactly(typed, every)
    offer = offer or names.pick(typed, own if names.matches(typed, own) else every, tr("power"))
    options = listed(table, hero, offer.power, "choice") or []
    if offer.power.handler in _LISTED_ONE_BY_ONE and not offer.choice and (choice or len(options) == 1):
        what = tr("object") if offer.power.handler == "speak" else tr("rune")
        return _offer(
            table.content, hero, offer.power, names.pick(choice, options, what) if choice else options[0].value
        )
    return offer


def questions(table: SeaTable, hero: Hero, offer: Offer) -> list[Option]:
    """The options that leave the caster a choice."""
    degree = max(APPRENTICE, heritage.degree(table.content, hero, offer.power.school))
    return [
        option
        for option, asked in offer.asks(table.content, hero).items()
        if asked.degree <= degree and (asked.optional or len(listed(table, hero, offer.power, option) or ()) != 1)
    ]


def must_ask(table: SeaTable, hero: Hero, offer: Offer) -> bool:
    """Whether a power that was only named needs a form, and one could be filled in."""
    at_hand = any(each.value == offer for each in offers(table, hero))
    return at_hand and any(
        not offer.asks(table.content, hero)[option].optional for option in questions(table, hero, offer)
    )


def uses_left(content: Content, hero: Hero, power: Power) -> int | None:
    if power.uses is None:
        return None
    daily = power.per == "day"
    used = hero.sorcery.today.get(power.id, 0) if daily else triggers.times_used(hero, power.id, power.per)
    return max(0, EffectiveStats(content, hero).value(power.uses) - used)


def _pyeryem_knacks(table: SeaTable, hero: Hero) -> list[Choice[str]]:
    return [
        Choice(name.partition(": ")[2], name)
        for name in heritage.of_school(table.content, heritage.ranks(table.content, hero), "Pyeryem")
    ]


def _pyeryem(casting: Casting) -> None:
    given = casting.given
    casting.throw(
        casting.plan(
            given.choice,
            given.text,
            roll_requests.checked_tn(given.number),
            tr_context("after a name", "rolls {knack}", knack=casting.move.content.knack_name(given.choice)),
        )
    )


def _left_blank(casting: Casting, roll: Roll, before: Roll | None) -> None:
    casting.tell(tr("The book has no rule for Pyeryem, so the GM says what happens."))


HANDLERS: Mapping[str, PowerHandler] = {
    **druidism.HANDLERS,
    **glamour.HANDLERS,
    **porte.HANDLERS,
    **rogers.HANDLERS,
    **rune_gifts.HANDLERS,
    **runes.HANDLERS,
    **sorte.HANDLERS,
    **undoing.HANDLERS,
    "pyeryem": PowerHandler(
        _pyeryem, choice=_pyeryem_knacks, text=lambda table, hero: traits.ROLLABLE, outcome=_left_blank
    ),
}
