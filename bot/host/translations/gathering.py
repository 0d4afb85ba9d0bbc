"""Gathering all that there is to translate: from the source, the games' books and the command tree."""

import inspect
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from discord import app_commands

from bot.assembly import GAMES, assemble
from bot.command_translator import DESCRIPTION, MENU_NAME, AnyTree
from bot.host.translations.calls import ROOT, Call
from rules.language.translate import BookWord

_LONGEST_SOURCE = 60


@dataclass
class Entry:
    """One text to translate, with all that a translator is told about it."""

    english: str
    plural: str = ""
    context: str = ""
    files: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    limit: int | None = None
    has_values: bool = False
    """Whether braces in it are placeholders."""

    @property
    def key(self) -> tuple[str, str]:
        """What gettext knows it by."""
        return self.context, self.english


async def command_tree() -> AnyTree:
    """Every command, on a bot that opens no database and connects to nothing."""
    bot = assemble(Path("unopened.db"), None)
    await bot.add_commands(None)
    return bot.tree


def book_words() -> list[BookWord]:
    return [word for ui in GAMES for word in ui.game.book_words()]


def listed_names(calls: Iterable[Call]) -> list[BookWord]:
    """The names that the source lists together, which need telling apart as much as a book's do."""
    return [
        BookWord(
            call.texts["english"] or "",
            f"{call.listed_in} in {call.path.removesuffix('.py')}",
            context=call.texts.get("context") or "",
        )
        for call in calls
        if call.function == "book_name" and call.listed_in
    ]


def _from_call(call: Call) -> Entry:
    english, plural, context = (call.texts.get(part) or "" for part in ("english", "plural", "context"))
    has_values = call.function != "book_name"
    entry = Entry(english, plural, "" if plural else context, [call.path], has_values=has_values)
    if call.comment:
        entry.comments.append(call.comment)
    if call.shown_as:
        place, entry.limit = call.shown_as
        entry.comments.append(f"Shown as {place}.")
    for name, source in call.values.items():
        if name and name != source:
            entry.comments.append(f"{{{name}}}: {source[:_LONGEST_SOURCE]}{'…' if source[_LONGEST_SOURCE:] else ''}")
    return entry


def _from_tree(tree: AnyTree) -> Iterator[Entry]:
    for command in sorted(tree.walk_commands(), key=lambda command: command.qualified_name):
        name = f"/{command.qualified_name}"
        yield Entry(command.description, comments=[name], limit=DESCRIPTION)
        if isinstance(command, app_commands.Command):
            files = [Path(inspect.getfile(inspect.unwrap(command.callback))).relative_to(ROOT).as_posix()]
            for option in command.parameters:
                where = f"{name} {option.display_name}:"
                yield Entry(option.description, files=[*files], comments=[where], limit=DESCRIPTION)
                for choice in option.choices:
                    yield Entry(choice.name, files=[*files], comments=[f"A choice for {where}"], limit=DESCRIPTION)
    for menu in tree.get_commands():
        if isinstance(menu, app_commands.ContextMenu):
            yield Entry(menu.name, comments=["An entry under a message's Apps."], limit=MENU_NAME)
            if about := inspect.getdoc(menu.callback):
                yield Entry(about, comments=[f"What “{menu.name}” does."])


def _merged(entries: Iterable[Entry]) -> list[Entry]:
    """One entry for each text, in the order in which they were first met."""
    found: dict[tuple[str, str], Entry] = {}
    for entry in entries:
        if entry.english and (first := found.setdefault(entry.key, entry)) is not entry:
            first.plural = first.plural or entry.plural
            first.has_values |= entry.has_values
            first.limit = min(filter(None, (first.limit, entry.limit)), default=None)
            first.files += [file for file in entry.files if file not in first.files]
            first.comments += [comment for comment in entry.comments if comment not in first.comments]
    return list(found.values())


def gather(calls: Iterable[Call], words: Iterable[BookWord], tree: AnyTree) -> dict[str, list[Entry]]:
    """The entries of each domain."""
    found: dict[str, list[Entry]] = {"messages": [], "names": [], "commands": list(_from_tree(tree))}
    for call in calls:
        found["names" if call.function == "book_name" else "messages"].append(_from_call(call))
    for word in words:
        entry = Entry(
            word.english,
            context=word.context,
            comments=[word.about],
            has_values=bool(re.search(r"\{\w+\}", word.english)),
        )
        found["names" if word.is_name else "messages"].append(entry)
    return {domain: _merged(entries) for domain, entries in found.items()}
