"""What there is to translate in the book's data files, with the kinds by which they sort their entries."""

from collections.abc import Iterable, Iterator

from rules.chronica.content.catalogue import CHARACTER_KINDS, Content
from rules.chronica.content.ladder import read_ranked
from rules.chronica.content.skills import ARENAS
from rules.chronica.content.tools import TOOL_KINDS
from rules.language.translate import BookWord
from rules.reference import topics


def _aspects(phrases: Iterable[str], owner: str) -> Iterator[BookWord]:
    about = f"Chronica: an aspect of the ready-made {owner}, for a character of any gender"
    return (BookWord(read_ranked(phrase)[0], about) for phrase in phrases)


def book_words(book: Content) -> Iterator[BookWord]:
    yield from (BookWord(arena, "Chronica kind of conflict, and group of skills (a noun)") for arena in ARENAS)
    yield from (BookWord(kind, "Chronica kind of tool") for kind in TOOL_KINDS)
    yield from (BookWord(kind, "Chronica kind of character") for kind in ("protagonist", *CHARACTER_KINDS))
    for skill in book.skills.values():
        yield BookWord(skill.name, f"Chronica skill. {skill.use}")
        yield BookWord(skill.use, f"Chronica: what the skill {skill.name} is for", is_name=False)
        if skill.verb:
            yield BookWord(skill.sentence, f"Chronica: heads a roll of {skill.name}. Keep {{character}}", is_name=False)
    for tool in book.tools.values():
        uses = f", used for {' and '.join(tool.skills)}" if tool.skills else ""
        yield BookWord(tool.name, f"Chronica tool, medieval ({tool.kind}{uses})")
    yield from (BookWord(name, "Chronica ammunition") for name in book.ammunition)
    for mentor in book.mentors.values():
        yield BookWord(mentor.name, f"Chronica mentor, who teaches {', '.join(mentor.skills)}")
        yield from _aspects(mentor.aspects, mentor.name)
    for sheet in book.templates.values():
        yield BookWord(sheet.name, f"Chronica template of {'an animal' if sheet.animal else 'a medieval person'}")
        yield from _aspects(sheet.aspects, sheet.name)
    yield from topics.book_words(
        "rules.chronica.content", "Chronica", ambiguous=("Curse", "Drawing", "Invoke", "Mount")
    )
