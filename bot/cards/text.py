"""Escaping and fitting text. Every string is shown as typed, server emoji aside, unless it is `Markup`."""

import re
from collections.abc import Iterable
from typing import Any

from rules.language.translate import FORMATTER, Message

INDENT = "\u2003"
"""An em space: Discord strips ordinary spaces from the start of a line."""

EMOJI = re.compile(r"<a?:(\w{2,32}):[0-9]{1,20}>", re.ASCII)
# discord.utils.escape_markdown leaves masked links, mentions, timestamps and bare addresses alive.
_INLINE = re.compile(rf"{EMOJI.pattern}|[\\*_~|`\[\]<]|:(?=//)", re.ASCII)
# A backslash does not stop these, and a zero-width space does.
_EVERYONE = re.compile(r"@(?=everyone|here)")
_BLOCK = re.compile(r"^(\s*)(?:([#>]|-(?=[ #]))|(\d+)(\. ))")


class Markup(str):
    """Text that is already Discord markdown."""

    __slots__ = ()


def escape(text: str) -> Markup:
    if isinstance(text, Markup):
        return text
    text = _EVERYONE.sub("@\u200b", _INLINE.sub(lambda m: m[0] if m[1] else f"\\{m[0]}", text))
    return Markup(_BLOCK.sub(lambda m: f"{m[1]}{m[3] or ''}\\{m[2] or m[4]}", text))


def without_emoji(text: str) -> str:
    """With each server emoji as `:its_name:`, for a place where Discord would show its markup."""
    return EMOJI.sub(r":\1:", text)


def join(*parts: str, between: str = "") -> Markup:
    return Markup(between.join(map(escape, parts)))


def sentence(message: Message, /, **values: Any) -> Markup:
    """A translated sentence in which some values are `Markup`, such as a mention or a name in bold."""
    parts = []
    for words, field, spec, _ in FORMATTER.parse(message.template(values.get("count", 1))):
        parts.append(words)
        if field:
            value = values[field]
            parts.append(value if isinstance(value, str) else FORMATTER.format_field(value, spec or ""))
    return join(*parts)


def bold(text: str) -> Markup:
    return Markup(f"**{escape(text)}**")


def quiet(text: str) -> Markup:
    """In italics, for a line that only repeats or qualifies another."""
    return Markup(f"*{escape(text.strip())}*" if text.strip() else "")


def struck(text: str) -> Markup:
    return Markup(f"~~{escape(text)}~~" if text else "")


def mention(user: int) -> Markup:
    return Markup(f"<@{user}>")


def ago(moment: int) -> Markup:
    """A time that each reader's client keeps up to date."""
    return Markup(f"<t:{moment}:R>")


def web_link(label: str, address: str) -> Markup:
    return Markup(f"[{escape(label)}]({address})")


def link(label: str, server: int, channel: int, message: int) -> Markup:
    return web_link(label, f"https://discord.com/channels/{server}/{channel}/{message}")


def width(text: str) -> int:
    """Length in UTF-16 units, the stricter of the ways to count against Discord's limits."""
    return len(text.encode("utf-16-le", "replace")) // 2


def fit(text: str, limit: int) -> str:
    if width(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def pages(lines: Iterable[str], limit: int) -> list[str]:
    """Escaped lines in pages of whole lines. There is always at least one page."""
    done: list[list[str]] = [[]]
    used = 0
    for line in lines:
        shown = fit(escape(line), limit)
        if used + width(shown) > limit:
            done.append([])
            used = 0
        done[-1].append(shown)
        used += width(shown) + 1
    return ["\n".join(page).strip("\n") for page in done]
