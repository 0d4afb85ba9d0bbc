"""Showing names that are made of others, such as `Aldana Master` or `Virtue: Focused`, in the current language."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import TypeVar

from rules.core.names import Choice
from rules.language.languages import Language, current
from rules.language.translate import Message, tr_name

T = TypeVar("T")

# The lists in which a name may have a second meaning, as contexts for `tr_name`.
DETAIL, FIGURE, GROUP, SIZE, SUIT, VERB = (
    "kind of detail",
    "figure",
    "group of skills",
    "size of a weapon",
    "suit",
    "verb",
)

_RANKED = {
    # Translators: a rank in a swordsman school, a sorcery or a Legend, such as Aldana, Glamour or Iron Meg.
    "Apprentice": Message("{school} Apprentice"),
    "Journeyman": Message("{school} Journeyman"),
    "Adept": Message("{school} Adept"),
    "Master": Message("{school} Master"),
}
_RANK = re.compile(rf"(.+) (\d+|{'|'.join(_RANKED)})")
TYPED_NAME = re.compile(r"(?<!\w)[^\W\d][^;:()\d]*(?<! )")
_ABOUT_A_DETAIL = {
    # Translators: a circumstance of a roll. The subject is a person or a thing that the player has named.
    "opposing": Message("opposing {subject}"),
    "facing": Message("facing {subject}"),
    "against": Message("against {subject}"),
    "using": Message("using {subject}"),
}
# Translators: an effect on someone who has caught hold of the whip that grappled them.
CAUGHT = Message("Caught {item}")
_CAUGHT = re.compile(CAUGHT.english.format(item="(.+)"))


def _part(name: str) -> str:
    # A table's own "Caught Napping" names no item of the book, and stays as it was written.
    if (caught := _CAUGHT.fullmatch(name)) and (item := tr_name(caught[1])) != caught[1]:
        return CAUGHT(item=item)
    if not (ranked := _RANK.fullmatch(name)):
        return tr_name(name)
    head, rank = tr_name(ranked[1]), ranked[2]
    return _RANKED[rank](school=head) if rank in _RANKED else f"{head} {rank}"


@lru_cache(maxsize=16_384)
def _shown_in(_: Language, name: str) -> str:
    """Reading one typed name asks for the label of every choice, in every language."""
    return ": ".join(map(_part, name.split(": ")))


def shown(name: str) -> str:
    """What to show for the English name of any feature."""
    return _shown_in(current(), name)


def groups(english: Iterable[str]) -> list[str]:
    """What to show for groups of skills."""
    return [tr_name(group, GROUP) for group in english]


def parts(name: str) -> Iterator[str]:
    """The names that `shown` looks up for this one."""
    for part in name.split(": "):
        yield ranked[1] if (ranked := _RANK.fullmatch(part)) else part


def typed_list(english: str) -> str:
    """What to show for a sheet that the data files hold as it would be typed, such as `Guns 3 (Musket); Saber`."""
    return TYPED_NAME.sub(lambda found: tr_name(found[0]), english)


def circumstance(key: str) -> str:
    """What to show for what follows `about:` in a tag. Some end in the detail of an Advantage."""
    verb, _, subject = key.partition(" ")
    if (whole := tr_name(key)) != key or not subject or verb not in _ABOUT_A_DETAIL:
        return whole
    return _ABOUT_A_DETAIL[verb](subject=shown(subject))


def choice(name: str, value: T, aliases: tuple[str, ...] = ()) -> Choice[T]:
    """Like `names.from_book`, for a name that may be made of others."""
    return Choice(name, value, aliases, translated=partial(shown, name))


def circumstance_choices(keys: Iterable[str]) -> list[Choice[str]]:
    return [Choice(key, key, translated=partial(circumstance, key)) for key in keys]
