"""What a translation must keep of its English, so that it can neither fail in play nor mislead."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from discord import app_commands

from bot.cards.text import width
from bot.command_translator import AnyTree
from bot.host.translations.gathering import Entry
from rules.core.names import identity
from rules.language.placeholders import placeholders
from rules.language.translate import BookWord, name_key

_SYNTAX = re.compile(r"[;,:/()]|\d+$")


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(set(words), key=lambda word: (-len(word), word))))


def command_words(tree: AnyTree) -> re.Pattern[str]:
    """Finds `/command` and `option:` in English text.

    An option's name before a colon may also be prose, as in "Choose a skill: Climb". It counts as the option only
    straight after a command or a word such as "leave", before a value or a word such as "out".
    """
    commands = list(tree.walk_commands())
    options = _any_of(
        option.display_name
        for command in commands
        if isinstance(command, app_commands.Command)
        for option in command.parameters
    )
    after = "|".join(rf"(?<=\b{word} )" for word in ("[Ll]eave", "[Gg]ive", "[Aa]dd", "[Ii]n", "with"))
    return re.compile(
        rf"(?<![\w/])/(?:{_any_of(command.qualified_name for command in commands)})\b(?: (?:{options}):)?"
        rf"|(?:{after})(?:{options}):(?! \{{)"
        rf"|(?<![\w{{])(?:{options}):(?=\S| (?:out|option|and|or)\b)"
    )


def _placeholder_faults(entry: Entry, forms: Sequence[str]) -> Iterator[str]:
    originals = [placeholders(english) for english in (entry.english, entry.plural) if english]
    allowed, needed = set.union(*originals), set.intersection(*originals)
    if entry.plural:
        allowed.add("{count}")
    try:
        used = [placeholders(form) for form in forms]
    except ValueError:
        yield "has a brace without its pair"
        return
    if unknown := set.union(*used) - allowed:
        yield f"has {', '.join(sorted(unknown))}, which the English has not"
    # A form that is for one number only may spell it out, so the count need only be in some form.
    counts = {each for each in needed if entry.plural and re.match(r"\{count[:}]", each)}
    if lost := (needed - counts - set.intersection(*used)) | (set.union(*originals) - set.union(*used)):
        yield f"lacks {', '.join(sorted(lost))}"


def _own_length(entry: Entry, text: str) -> int:
    return width(re.sub(r"\{[^{}]*\}", "", text) if entry.has_values else text)


def faults(entry: Entry, forms: Sequence[str], plurals: int, kept: re.Pattern[str]) -> list[str]:
    """What is wrong with a translation. `plurals` is how many forms its language has, and `kept` is `command_words`."""
    wanted = plurals if entry.plural else 1
    if len(forms) != wanted or not all(form.strip() for form in forms):
        return [f"needs {wanted} plural forms" if entry.plural else "needs one translation"]
    found = list(_placeholder_faults(entry, forms)) if entry.has_values else []
    if lost := [words for words in kept.findall(entry.english) if not all(words in form for form in forms)]:
        found.append(f"must keep “{'”, “'.join(lost)}” in English")
    longest = max(_own_length(entry, form) for form in forms)
    if entry.limit and longest > entry.limit:
        found.append(f"has {longest} characters, and Discord allows {entry.limit}")
    return found


def name_faults(words: Iterable[BookWord], translations: Mapping[str, str]) -> dict[str, str]:
    """By `name_key`, why a translation could not be typed and read back as the same thing."""
    return _clashes(words, translations) | {
        english: f"has “{added[0]}”, which has a meaning in typed lists and sheets"
        for english, translation in translations.items()
        if (added := [mark for mark in _SYNTAX.findall(translation) if mark not in english])
    }


def _clashes(words: Iterable[BookWord], translations: Mapping[str, str]) -> dict[str, str]:
    """The translations that could be taken for another entry of the same list."""
    lists: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    for word in words:
        if word.is_name:
            own = name_key(word.english, word.context)
            key = own if own in translations else word.english
            for spelling in (word.english, translations.get(key, word.english)):
                lists[re.split(r"[.,;(]", word.about)[0].strip()][identity(spelling)][word.english] = key
    clashes = {}
    for about, spellings in lists.items():
        for spelling, names in spellings.items():
            for name in sorted(names):
                others = sorted(other for other in names if identity(other) != identity(name))
                if others and identity(name) != spelling:
                    clashes[names[name]] = f"is also the name of “{others[0]}” ({about})"
    return clashes
