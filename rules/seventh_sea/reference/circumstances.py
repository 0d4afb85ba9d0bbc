"""When an effect applies, in words. Each clause of its `when` becomes a phrase that stands by itself."""

from collections.abc import Mapping, Sequence

from rules.language.formats import joined
from rules.language.translate import Message, tr, tr_name
from rules.seventh_sea.content import labels
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.content.effects import Feature

_ANY_ROLL = "roll:check|roll:damage|roll:initiative|roll:healing"
_WITH = Message("with {name}")
_FOR = Message("for {name}")
# By the whole tag, or else by its kind, with the rest of the tag as the name.
_PHRASES = {
    # Translators: this and the phrases after it say when a modifier applies, as in "+1k0 on attacks, with Knives".
    "roll": Message("on {name} rolls"),
    "roll:check": Message("on skill and Trait rolls"),
    "roll:skill": Message("on skill rolls"),
    "roll:trait": Message("on bare Trait rolls"),
    "roll:contest": Message("in contests"),
    "roll:damage": Message("on damage"),
    "roll:attack": Message("on attacks"),
    "roll:initiative": Message("on Initiative"),
    "roll:full defense": Message("on the Full Defense roll"),
    "roll:parry": Message("on a Parry"),
    "roll:fear": Message("against Fear"),
    "roll:healing": Message("on healing rolls"),
    "roll:knockdown": Message("on knockdown rolls"),
    "roll:together": Message("on cooperative and cumulative rolls"),
    "roll:recognise": Message("on rolls to recognise someone"),
    "skill": _WITH,
    "group": Message("with {name} skills"),
    "trait": _WITH,
    "using": Message("when using {name}"),
    "emphasis": Message("with the {name} Emphasis"),
    "weapon": _WITH,
    "holding": Message("holding {name}"),
    "hand": Message("with {name} in the main hand"),
    "off hand": Message("with {name} in the off hand"),
    "attack": Message("when the attack is {name}"),
    "attack:melee": Message("in melee"),
    "attack:ranged": Message("at range"),
    "attack:thrown": Message("when the attack is thrown"),
    "attack:beyond 250": Message("beyond 250 feet"),
    "attack:just loaded": Message("straight after loading"),
    "attack:raised": Message("with a Raise"),
    "attack:wounding": Message("if it deals Wounds"),
    "attack:damaging": Message("if it rolls damage"),
    "attack:with Strength": Message("where Strength is added"),
    "against:melee": Message("against melee attacks"),
    "against:ranged": Message("against ranged attacks"),
    "maneuver": _FOR,
    "stance": Message("in {name}", context="a stance"),
    "condition": Message("while {name}"),
    "has": Message("having {name}"),
    "has:four legs": Message("having four legs"),
    "is:fighting": Message("in a skirmish"),
    "is:aboard": Message("aboard ship"),
    "is:monster": Message("as a monster"),
    "turn:own": Message("on your turn"),
    "turn:first": Message("first to act this round"),
    "turn:acted": Message("done acting this round"),
    "turn:harmed": Message("hurt this round"),
    "turn:held": Message("with an action held"),
    "turn:round start": Message("as a round starts"),
    "turn:round 1": Message("in round 1"),
    "margin:5 or more": Message("by 5 or more"),
    "margin:5 or less": Message("by 5 or less"),
    "soul:dice": Message("when Soul is spent on dice"),
    "soul:skill": Message("when Soul is spent on that"),
    "soul:wounds": Message("when Soul is spent for wounds"),
    "soul:duty": Message("when Soul is spent for duty"),
    # Translators: the name is a circumstance, such as "resisting drink" or "higher ground". It can go in brackets.
    "about": Message("for {name}", context="a circumstance"),
}
_OF_THE_FOE = {
    "is:Prey": Message("if the foe is of a kind that you have studied"),
    "is:monster": Message("if the foe is a monster"),
    "turn:acted": Message("if the foe is done acting this round"),
    "has:four legs": Message("if the foe has four legs"),
    "condition": Message("if the foe is {name}"),
    "weapon": Message("if the foe is fighting with {name}"),
    "about": Message("against {name}"),
}
_OF_THE_HOLDER = {
    "weapon": Message("if you are fighting with {name}"),
    "hand": Message("if you are fighting with {name} in the main hand"),
    "off hand": Message("if you are fighting with {name} in the off hand"),
}
_WIELDED = ("weapon", "holding", "hand", "off hand")
_WEAPONS = {
    # Translators: these follow "with" or "holding".
    "Unarmed": Message("bare hands"),
    "Improvised": Message("an improvised weapon"),
    "Small": Message("a Small weapon"),
    "Medium": Message("a Medium weapon"),
    "Large": Message("a Large weapon"),
    "Fencing": Message("a Fencing weapon"),
}


def _either(phrases: Sequence[str]) -> str:
    """`A or B or C`, since commas already separate the clauses."""
    return phrases[0] if len(phrases) == 1 else joined([phrases[0], _either(phrases[1:])], "or")


def _name(content: Content, kind: str, key: str) -> str:
    """What to show for the part of a tag that follows its kind."""
    if kind == "about":
        return labels.circumstance(key).replace("$", tr("the one chosen"))
    if key == "$":
        return tr("the one chosen")
    if kind == "group":
        return tr_name(key, labels.GROUP)
    if kind in _WIELDED and key in _WEAPONS:
        return _WEAPONS[key]()
    catalogues: dict[str, Mapping[str, Feature]] = {
        "skill": content.skills,
        "maneuver": content.all_maneuvers,
        "stance": content.stances,
        "condition": content.conditions,
        "has": content.qualities,
    }
    entries = {**content.skills, **content.gear, **content.props} if kind in _WIELDED else catalogues.get(kind, {})
    return entries[key].label if key in entries else labels.shown(key)


def _phrase(content: Content, tag: str, *, aimed_at_holder: bool) -> tuple[Message | None, str]:
    """A tag's phrase and the name that goes in it. With no phrase, the name is all there is to say."""
    own = tag.removeprefix("foe:")
    known = _PHRASES if own == tag else _OF_THE_HOLDER if aimed_at_holder else _OF_THE_FOE
    kind, _, key = own.partition(":")
    phrase = known.get(own) or known.get(kind)
    if phrase is None and own != tag:
        said = _clause(content, own, aimed_at_holder=aimed_at_holder)
        if aimed_at_holder:
            return None, tr("you: {circumstance}", circumstance=said)
        return None, tr("the foe: {circumstance}", circumstance=said)
    if kind == "about" and key.startswith(("in ", "on ", "at ", "with ", "against ")):
        phrase = None
    return phrase, _name(content, kind, key)


def _clause(content: Content, clause: str, *, aimed_at_holder: bool) -> str:
    if clause == _ANY_ROLL:
        return tr("on any roll")
    grouped: dict[Message | None, list[str]] = {}
    for tag in clause.removeprefix("!").split("|"):
        phrase, name = _phrase(content, tag, aimed_at_holder=aimed_at_holder)
        grouped.setdefault(phrase, []).append(name)
    said = _either([phrase(name=_either(names)) if phrase else _either(names) for phrase, names in grouped.items()])
    # Translators: an exception to a modifier. The circumstance is a phrase such as "on attacks" or "with Knives".
    return tr("not {circumstance}", circumstance=said) if clause.startswith("!") else said


def phrases(content: Content, when: Sequence[str], *, aimed_at_holder: bool = False) -> list[str]:
    """`aimed_at_holder`: the effect changes what others do, so the foe of its tags is whoever holds it."""
    return [_clause(content, clause, aimed_at_holder=aimed_at_holder) for clause in when]
