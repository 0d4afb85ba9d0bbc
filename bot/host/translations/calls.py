"""Finding the calls that mark text for translation. Babel's own extractor misses those inside f-strings."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[3]
PACKAGES = ("rules", "bot", "cogs")

_TEXT_PARAMETERS = {
    "tr": ("english",),
    "tr_plural": ("english", "plural"),
    "tr_context": ("context", "english"),
    "Message": ("english", "plural", "context"),
    "book_name": ("english", "context"),
    "tr_name": (),
    "tr_text": (),
}
_FITTED = {
    ("Button", 0): ("a button", 80),
    ("show_form", 1): ("a form's title", 45),
    ("Field", 1): ("a label in a form", 45),
    ("Field", 2): ("a hint in a form", 100),
    ("Field", "hint"): ("a hint in a form", 100),
    ("Option", 0): ("an entry in a menu", 100),
    ("Option", 2): ("a note in a menu", 100),
    ("Option", "note"): ("a note in a menu", 100),
    ("Menu", 0): ("a menu's prompt", 150),
    ("menus", 0): ("a menu's prompt", 150),
}
"""By function and argument, where the text is shown and the most characters that Discord allows there."""
_COMMENT = "# Translators:"


class Call(NamedTuple):
    function: str
    path: str
    line: int
    texts: Mapping[str, str | None]
    """Its `english`, and any `plural` or `context`. None stands for one that is not a literal."""
    values: Mapping[str | None, str]
    """The source of each named value. None is the name of `**values`."""
    comment: str
    shown_as: tuple[str, int] | None
    at_import: bool
    listed_in: str
    """The enum or constant of which it is a member or a key."""


def _function(node: ast.Call) -> str:
    return node.func.attr if isinstance(node.func, ast.Attribute) else getattr(node.func, "id", "")


def _literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _comment_above(lines: Sequence[str], line: int) -> str:
    start = line - 1
    while start > 0 and lines[start - 1].lstrip().startswith("#"):
        start -= 1
        if lines[start].lstrip().startswith(_COMMENT):
            words = " ".join(each.strip().lstrip("# ") for each in lines[start : line - 1])
            return words.partition(":")[2].strip()
    return ""


def _members(node: ast.stmt) -> dict[ast.AST | None, str]:
    """What a statement lists, each with the list's name. A pair is taken for two ways to say one thing."""
    match node:
        case ast.ClassDef(bases=[ast.Name(id="StrEnum")]):
            return {each.value: node.name for each in node.body if isinstance(each, ast.Assign)}
        case ast.Assign([ast.Name(name)], ast.Dict(keys)) | ast.AnnAssign(ast.Name(name), value=ast.Dict(keys)):
            return dict.fromkeys(keys, name)
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Tuple(elts=items)) if len(items) > 2:
            return dict.fromkeys(items, name)
    return {}


class _Finder(ast.NodeVisitor):
    def __init__(self, path: str, source: str) -> None:
        self.calls: list[Call] = []
        self._path, self._lines = path, source.split("\n")
        self._shown_as: dict[ast.AST, tuple[str, int] | None] = {}
        self._listed_in: dict[ast.AST | None, str] = {}
        self._at_import = True
        self._statement = 0
        """The line on which the statement that is being read begins."""

    def visit(self, node: ast.AST) -> None:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                self._visit_function(node)
                return
            case ast.stmt():
                self._statement = node.lineno
                self._listed_in |= _members(node)
            case ast.IfExp():
                self._shown_as[node.body] = self._shown_as[node.orelse] = self._shown_as.get(node)
            case ast.Call():
                self._read_call(node)
        self.generic_visit(node)

    def _visit_function(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> None:
        for early in (*getattr(node, "decorator_list", ()), node.args):
            self.visit(early)
        outside, self._at_import = self._at_import, False
        for part in node.body if isinstance(node.body, list) else [node.body]:
            self.visit(part)
        self._at_import = outside

    def _read_call(self, node: ast.Call) -> None:
        function = _function(node)
        named = {keyword.arg: keyword.value for keyword in node.keywords}
        for place, argument in (*enumerate(node.args), *named.items()):
            if place is not None and (function, place) in _FITTED:
                self._shown_as[argument] = _FITTED[function, place]
        if (parameters := _TEXT_PARAMETERS.get(function)) is None:
            return
        texts = dict(zip(parameters, node.args, strict=False))
        if function in ("Message", "book_name"):
            texts |= {name: named.pop(name) for name in parameters if name in named}
        self.calls.append(
            Call(
                function,
                self._path,
                node.lineno,
                texts={name: _literal(text) for name, text in texts.items()},
                values={name: ast.unparse(value) for name, value in named.items()},
                comment=self._comment(node),
                shown_as=self._shown_as.get(node),
                at_import=self._at_import,
                listed_in=self._listed_in.get(node, ""),
            )
        )

    def _comment(self, node: ast.Call) -> str:
        """From above the call or its text, or above its statement if it is the first call there."""
        is_first = not self.calls or self.calls[-1].line < self._statement
        lines = [*(text.lineno for text in node.args[:1]), node.lineno, *([self._statement] if is_first else [])]
        return next(filter(None, (_comment_above(self._lines, line) for line in lines)), "")


def calls_in(source: str, path: str) -> list[Call]:
    finder = _Finder(path, source)
    finder.visit(ast.parse(source, path))
    return finder.calls


def all_calls() -> Iterator[Call]:
    """Those of the whole program, file by file."""
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            if "rules.language" in (source := path.read_text("utf-8")):
                yield from calls_in(source, path.relative_to(ROOT).as_posix())
