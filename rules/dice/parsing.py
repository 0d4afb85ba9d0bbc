"""From the text of one roll to what it says, by the grammar in notation.lark."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from lark import Lark, ParseTree, Token, Tree, UnexpectedInput

from rules.core import limits
from rules.core.errors import Refusal
from rules.dice import labels, modifiers
from rules.dice.expressions import (
    Addend,
    Addition,
    Comparison,
    Explosion,
    Expression,
    KeepPool,
    ParsedRoll,
    ParsedSide,
    Product,
    Term,
    Word,
)
from rules.dice.sums import LARGEST_NUMBER, examples, number
from rules.language.translate import tr, tr_context

DEEPEST_BRACKETS = 10
HIGHEST_POWER = 10
MOST_RAISES = 20

_GRAMMAR = Lark.open_from_package("rules.dice", "notation.lark", parser="lalr", g_regex_flags=re.IGNORECASE)
_NUMBERS = re.compile(r"-?[0-9]+")
_SIGN = re.compile(r"<>|[<>]=?|=")
_SIGNED_DIE = re.compile(r"([+-]) ?d(\d+|%)(?![\d!<>=a-z])(.*)", re.IGNORECASE)
_MULTIPLIED = re.compile(r" ?(?!/\*)[*/%^]")
_ADVANTAGE_WORDS = {Word.ADVANTAGE, Word.DISADVANTAGE}

_Node = Token | ParseTree


def _tokens(nodes: Sequence[_Node]) -> list[Token]:
    return [node for node in nodes if isinstance(node, Token)]


def _trees(nodes: Sequence[_Node]) -> list[ParseTree]:
    return [node for node in nodes if isinstance(node, Tree)]


def _not_notation(text: str, at: int | None) -> Refusal:
    if at:
        said = tr(
            "It stops being dice notation at “{text}”. Try {examples}.",
            text=text[at:][: limits.NAME],
            examples=examples(),
        )
    else:
        said = tr("That is not dice notation. Try {examples}.", examples=examples())
    return Refusal(said, "not-notation")


def _said_twice() -> Refusal:
    return Refusal(
        tr("That has more than one target, count of Raises, or {adv} or {dis}. Give one.", adv="adv", dis="dis"),
        "said-twice",
    )


class _Builder:
    """Walks one roll's tree from left to right, gathering what is said about the roll as a whole."""

    def __init__(self, text: str, tree: ParseTree) -> None:
        self.text = text
        self.items = tree.children
        self.is_sum = any(token.type == "SUM" for token in _tokens(self.items))
        self.sides = [ParsedSide()]
        self.targets: list[Comparison] = []
        self.raises: list[int] = []
        self.labels: list[str] = []
        self.label_at = next((token.start_pos for token in _tokens(self.items) if token.type == "LABEL"), None)
        self.counts_successes = False
        self.depth = 0

    def build(self) -> ParsedRoll:
        for at, item in enumerate(self.items):
            if isinstance(item, Token):
                self._clause(item)
            else:
                self._top_addend(item, self.items[at - 1] if at > 1 else None)
        if len(self.targets) + len(self.sides) > 2 or self.raises[1:]:
            raise _said_twice()
        own, *opposed = self.sides
        target, raises = next(iter(self.targets), None), next(iter(self.raises), None)
        return ParsedRoll(own, next(iter(opposed), None), target, raises, ", ".join(dict.fromkeys(self.labels)))

    def _say(self, word: Word) -> None:
        side = self.sides[-1]
        if word in _ADVANTAGE_WORDS and side.words & _ADVANTAGE_WORDS:
            raise _said_twice()
        self.sides[-1] = replace(side, words=side.words | {word})

    def _explode_on(self, token: Token) -> None:
        for digits in _NUMBERS.findall(token):
            face, side = number(digits, tr("exploding face"), least=1), self.sides[-1]
            self.sides[-1] = replace(side, explode_on=min(face, side.explode_on or face))

    def _clause(self, token: Token) -> None:
        match token.type:
            case "TARGET":
                sign, value = _SIGN.match(token.replace("!=", "<>")), _NUMBERS.findall(token)[0]
                self.targets.append(
                    Comparison(
                        sign[0] if sign else ">=",
                        number(value, tr_context("number to reach", "target"), least=-LARGEST_NUMBER),
                    )
                )
            case "RAISES":
                self.raises.append(number(_NUMBERS.findall(token)[0], tr("number of Raises"), most=MOST_RAISES))
            case "VERSUS":
                self.sides.append(ParsedSide())
            case "POOL_EXPLOSION":
                self._explode_on(token)
            case "LABEL":
                self.labels.append(labels.trailing(str(token)))
            case word:
                self._say(Word[word])

    def _top_addend(self, tree: ParseTree, before: _Node | None) -> None:
        addend, signed = self._addend(tree), len(tree.children) > 1
        side = self.sides[-1]
        if isinstance(addend.value, int) and not signed and side.addends:
            if isinstance(before, Token) and before.type == "TARGET":
                raise Refusal(
                    tr(
                        "A number after vs is the target, and there are two. Write opposing dice with a d: {example}.",
                        example="vs d10 d6",
                    ),
                    "said-twice",
                )
            if self.is_sum or not isinstance(side.addends[-1].value, int):
                raise _not_notation(self.text, next(tree.scan_values(lambda _: True)).start_pos)
        joined = side.joined and (signed or not side.addends)
        self.sides[-1] = replace(side, addends=(*side.addends, addend), joined=joined, signed=side.signed or signed)

    def _addend(self, tree: ParseTree) -> Addend:
        [value] = _trees(tree.children)
        return Addend(-1 if "".join(_tokens(tree.children)).count("-") % 2 else 1, self._expression(value))

    def _expression(self, node: _Node) -> Expression:
        if isinstance(node, Token):
            return number(node, tr("number"))
        tokens, trees = _tokens(node.children), _trees(node.children)
        match node.data:
            case "product":
                first, *others = map(self._expression, trees)
                steps = tuple((token[0], value) for token, value in zip(tokens, others, strict=True))
                return Product(first, steps) if steps else first
            case "factor":
                addend = self._addend(node)
                return addend.value if addend.sign > 0 else Addition((addend,))
            case "power":
                return self._power(node.children[0], _tokens(node.children[1:]))
            case "brackets":
                self.depth += 1
                addends = tuple(map(self._addend, trees))
                self.depth -= 1
                return addends[0].value if len(addends) == 1 and addends[0].sign > 0 else Addition(addends)
            case "pool":
                return self._pool(*tokens)
        return self._term(tokens[0], tokens[1:])

    def _power(self, base: _Node, tokens: Sequence[Token]) -> Expression:
        value = self._expression(base)
        for token in tokens:
            if token.type == "NUMBER":
                value = Product(value, (("^", number(token, tr_context("arithmetic", "power"), most=HIGHEST_POWER)),))
            elif token.type == "NOTE" and (note := token.strip("[]/* ")):
                self.labels.append(note)
        return value

    def _pool(self, token: Token, explosion: Token | None = None) -> KeepPool:
        if word := {"e": Word.EMPHASIS, "u": Word.UNSKILLED}.get(token[0].lower()):
            self._say(word)
        if explosion:
            self._explode_on(explosion)
        rolled, kept = _NUMBERS.findall(token)
        return KeepPool(
            number(rolled, tr("number of dice rolled"), most=limits.DICE),
            number(kept, tr("number of dice kept"), most=limits.DICE),
        )

    def _term(self, token: Token, given: list[Token]) -> Term | KeepPool:
        term = modifiers.dice(token)
        if given and given[-1] == "!" and self._opens_label(given[-1]):
            given.pop()
        if not given:
            # The Cyrillic letter stands for both d and k. Nobody keeps more dice than they roll.
            return KeepPool(term.count, term.sides) if "к" in token.lower() and term.sides <= term.count else term
        if given[-1].lower() == "e" and [each.type for each in given].count("EXPLOSION") > 1:
            given.pop()
            self._say(Word.EMPHASIS)
        last = given[-1]
        if last.type == "SUCCESS" and self._is_for_the_total(term, given):
            self._take_as_target(given.pop())
        term = modifiers.modified(term, given)
        self.counts_successes |= term.success is not None
        on_highest = Comparison(">=", term.sides)
        if term.explosion is None:
            capital = any(re.fullmatch(r"K[0-9]+", each) for each in given)
            if capital and term.sides == 10 and not self.is_sum:
                return replace(term, explosion=Explosion(on_highest))
        elif last.type == "EXPLOSION" and ">" in last and not term.explosion.on.holds(term.sides):
            # No face reaches the 20 of 3d6!>=20, so it is the total's.
            self._take_as_target(last)
            return replace(term, explosion=term.explosion._replace(on=on_highest))
        return term

    def _take_as_target(self, token: Token) -> None:
        if self.depth or _MULTIPLIED.match(self.text, token.end_pos or 0):
            raise _not_notation(self.text, token.start_pos)
        self.targets.append(modifiers.comparison(token, ">="))

    def _opens_label(self, mark: Token) -> bool:
        """Dice Maiden sets a ! apart before a comment."""
        if self.label_at is None or mark.start_pos is None:
            return False
        return self.text[mark.start_pos - 1 : self.label_at].rstrip() == " !"

    def _is_for_the_total(self, term: Term, given: Sequence[Token]) -> bool:
        """Whether the comparison that ends a term is the roll's target, as in `d20>=15`, rather than each die's."""
        last = given[-1]
        if last[0].isalpha() or self.depth:
            return False
        kinds = {token.type for token in given}
        threshold = modifiers.comparison(last, ">=")
        # Where every face passes, or none does, counting them would tell nothing.
        divides_faces = len({threshold.holds(face) for face in (1, term.sides, min(threshold.number, term.sides))}) > 1
        if self.counts_successes or _MULTIPLIED.match(self.text, last.end_pos or 0):
            return not divides_faces
        one_die = term.count == 1 or bool(kinds & {"KEEP", "DROP"})
        return one_die or self.is_sum or term.fudge or bool(self.sides[-1].addends) or not divides_faces


def _spell_out_signed_die(text: str) -> str:
    """Dice Maiden reads a leading `+d20` as advantage, and `-d20` as disadvantage."""
    found = _SIGNED_DIE.fullmatch(text)
    if found is None:
        return text
    sign, sides, rest = found.groups()
    if sides == "20" and not re.search(r"\b(adv|dis)", rest, re.IGNORECASE):
        return f"2d20{'kh1' if sign == '+' else 'kl1'}{rest}"
    if not rest and (sign == "-" or sides == "%"):
        raise Refusal(
            tr(
                "That is unclear. Type {advantage}, {disadvantage}, or {signed_die}.",
                advantage=f"d{sides} adv",
                disadvantage=f"d{sides} dis",
                signed_die=f"{sign}1d{sides}",
            ),
            "ambiguous",
        )
    return text


def parse(text: str) -> ParsedRoll:
    if max(accumulate({"(": 1, ")": -1}.get(mark, 0) for mark in text), default=0) > DEEPEST_BRACKETS:
        raise Refusal(
            tr("Brackets nest {limit} deep at most. Use fewer.", limit=DEEPEST_BRACKETS),
            "nested-too-deep",
        )
    text = _spell_out_signed_die(text)
    try:
        tree = _GRAMMAR.parse(text)
    except UnexpectedInput as error:
        raise _not_notation(text, error.pos_in_stream) from None
    return _Builder(text, tree).build()
