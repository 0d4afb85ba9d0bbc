"""Setting prose outside its own message. It is parsed and written afresh, so it can never be markup of its own."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from html import escape

from babel.dates import format_date
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from bot.cards import text
from rules.language.languages import current

_SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)
_TIME = re.compile(r"<t:([0-9]{1,10})(?::[a-zA-Z])?>")
_WEB = ("http://", "https://")

_TAGS = ("em", "strong", "u", "s", "blockquote", "ul", "li")
_MARKS = {"em": "*", "strong": "**", "u": "__", "s": "~~", "spoiler": "||"}


def date(at: int) -> str:
    return format_date(datetime.fromtimestamp(at, UTC), "long", current().locale)


def _spoiler(state: StateInline, silent: bool) -> bool:
    found = _SPOILER.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        outer = state.posMax
        state.pos, state.posMax = found.span(1)
        state.push("spoiler_open", "spoiler", 1)
        state.md.inline.tokenize(state)
        state.push("spoiler_close", "spoiler", -1)
        state.posMax = outer
    state.pos = found.end()
    return True


def _emoji_or_time(state: StateInline, silent: bool) -> bool:
    emoji = text.EMOJI.match(state.src, state.pos, state.posMax)
    found = emoji or _TIME.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent and emoji:
        token = state.push("emoji", "", 0)
        token.content, token.markup = emoji[1], emoji[0]
    elif not silent:
        at = int(found[1])
        state.pending += f"{date(at)}, {datetime.fromtimestamp(at, UTC):%H:%M} UTC"
    state.pos = found.end()
    return True


class _Parser(MarkdownIt):
    """Only what Discord has: no HTML, images, tables or rules, and links only to the web."""

    def __init__(self) -> None:
        super().__init__("zero", {"linkify": True})
        self.enable(["blockquote", "fence", "heading", "list", "newline", "escape", "backticks"])
        self.enable(["emphasis", "strikethrough", "link", "autolink", "linkify"])
        if self.linkify:
            self.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
        self.inline.add_terminator_char("|")
        self.inline.ruler.before("emphasis", "spoiler", _spoiler)
        self.inline.ruler.before("autolink", "emoji_or_time", _emoji_or_time)

    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(_WEB)


class _PerThread(threading.local):
    """The finder of links keeps its last match, so threads cannot share a parser."""

    def __init__(self) -> None:
        self.parser = _Parser()


_OWN = _PerThread()


def _spoiler_on_each_line(found: re.Match[str]) -> str:
    return found[0] if "```" in found[0] else "\n".join(line and f"||{line}||" for line in found[1].split("\n"))


def _blocks(words: str) -> list[Token]:
    """Discord's blocks differ from CommonMark's, in which a spoiler would end with its paragraph."""
    words, quoting, quoted = f"\n{_SPOILER.sub(_spoiler_on_each_line, words)}".partition("\n>>> ")
    if quoting:
        words += "".join(f"\n> {line}" for line in quoted.split("\n"))
    # A quote needs its space and ends with its line. Small print becomes a line like any other.
    words = re.sub(r"^(> .*\n)(?=[^>\n])", r"\1\n", words, flags=re.MULTILINE)
    return _OWN.parser.parse(re.sub(r"^-# |^(?=>[^ \n])", lambda m: "" if m[0] else "\\", words, flags=re.MULTILINE))


def _style(token: Token) -> str:
    return "u" if token.markup == "__" else token.tag


def _html(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        opens, style = token.nesting > 0, _style(token)
        if token.type == "inline":
            yield from _html(token.children or ())
        elif token.type in ("softbreak", "hardbreak"):
            yield "<br>"
        elif token.type == "emoji":
            yield f'<span class="emoji">:{escape(token.content)}:</span>'
        elif token.type == "fence":
            yield f"<pre>{escape(token.content or token.info)}</pre>"
        elif token.type == "code_inline":
            yield f"<code>{escape(token.content)}</code>"
        elif not token.nesting:
            yield escape(token.content)
        elif style == "spoiler":
            yield '<span class="spoiler" tabindex="0">' if opens else "</span>"
        elif style == "a":
            address = escape(str(token.attrGet("href")))
            yield (f'<a href="{address}" rel="noreferrer nofollow">' if opens else "</a>")
        elif style == "ol":
            start = int(token.attrGet("start") or 1)
            yield f'<ol start="{start}">' if opens else "</ol>"
        elif style in _TAGS:
            yield f"<{style}>" if opens else f"</{style}>"
        elif not token.hidden:
            # A heading in prose must not pass for one of the book's own.
            yield "</p>" if not opens else '<p dir="auto">' if style == "p" else '<p dir="auto" class="head">'


def as_html(words: str) -> Markup:
    return Markup("".join(_html(_blocks(words))))


def _inline(tokens: Sequence[Token], escaped: Callable[[str], str], *, emoji: bool) -> Iterator[str]:
    address = ""
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type == "emoji":
            yield token.markup if emoji else escaped(f":{token.content}:")
        elif token.type == "link_open":
            address = str(token.attrGet("href")).replace("(", "%28").replace(")", "%29")
            yield "["
        elif token.type == "link_close":
            yield f"]({address})"
        elif token.nesting:
            yield _MARKS[_style(token)]
        else:
            yield escaped(token.content)


def as_lines(words: str, escaped: Callable[[str], str], *, emoji: bool = False) -> list[str]:
    """Markdown with only its inline styles, each of them closed, to be set among other people's lines."""
    lines: list[str] = []
    bullet = ""
    for token in _blocks(words):
        if token.type == "list_item_open":
            bullet = escaped(f"{token.info}. ") if token.info else "• "
        elif token.type == "fence":
            lines += map(escaped, (token.content or token.info).splitlines())
        elif token.type == "inline":
            lines += (bullet + "".join(_inline(token.children or (), escaped, emoji=emoji))).split("\n")
            bullet = ""
    return [line for line in lines if line.strip()]


def for_card(words: str) -> list[text.Markup]:
    return [text.Markup(line) for line in as_lines(words, text.escape, emoji=True)]


def excerpt(words: str, limit: int) -> text.Markup:
    """The start of some prose, on one line. Spoilers are left out, since a cut would lay one open."""
    return text.join(*for_card(text.fit(_SPOILER.sub("…", words), limit)), between=" ")
