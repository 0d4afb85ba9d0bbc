"""Rules at hand: a game's topics, and finding the one that is meant."""

import tomllib
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import blake2s
from importlib.resources import files

from rules.core import names
from rules.core.errors import Breach
from rules.core.names import Choice, fold
from rules.core.table import AnyTable
from rules.language import languages
from rules.language.translate import BookWord, book_name, tr_name, tr_text

RULE = book_name("Rule")
_ALIAS = "another name for a topic"


@dataclass(frozen=True, slots=True)
class Topic:
    """Its name, kind, aliases and `see` are English. Its lines and ruling are in the language that it was built in."""

    name: str
    kind: str
    lines: Sequence[str]
    aliases: Sequence[str] = ()
    ruling: str = ""
    """Ours, where the book is unclear."""
    see: Sequence[str] = ()
    id: str = ""
    """What rules and buttons know it by, which outlives a change of name. A catalogue entry's topic has its id."""
    shown_as: str = ""
    """Its name as it is shown, where `tr_name` would not give that."""

    @property
    def title(self) -> str:
        return self.shown_as or tr_name(self.name)

    @property
    def label(self) -> str:
        return self.title if self.kind == RULE else f"{self.title} ({tr_name(self.kind)})"

    @property
    def english_label(self) -> str:
        return self.name if self.kind == RULE else f"{self.name} ({self.kind})"

    @property
    def key(self) -> str:
        """A name short enough for a button. Both games have an Initiative, so it is unique only within one."""
        stable = self.id or self.name
        stable = stable if self.kind == RULE else f"{stable} ({self.kind})"
        return blake2s(stable.encode(), digest_size=5).hexdigest()


def _stored(package: str) -> list[Topic]:
    rows = tomllib.loads((files(package) / "data" / "topics.toml").read_text("utf-8"))["topics"]
    return [Topic(kind=row.pop("kind", RULE), lines=row.pop("text").splitlines(), **row) for row in rows]


def written(package: str) -> list[Topic]:
    """The topics that a game's data files put in words, in the current language."""
    return [
        replace(topic, lines=[tr_text(line) for line in topic.lines], ruling=tr_text(topic.ruling))
        for topic in _stored(package)
    ]


def book_words(package: str, game: str, ambiguous: Container[str]) -> Iterator[BookWord]:
    """What there is to translate in the `written` topics. The `ambiguous` aliases mean something else elsewhere."""
    for topic in _stored(package):
        yield BookWord(topic.name, f"{game} rule topic")
        yield BookWord(topic.kind, f"{game} kind of rule topic")
        for alias in topic.aliases:
            context = _ALIAS if alias in ambiguous else ""
            yield BookWord(alias, f"{game}: another name for the topic {topic.name}", context=context)
        for line in filter(None, (*topic.lines, topic.ruling)):
            yield BookWord(line, f"{game} rule: {topic.name}", is_name=False)


def _choice(topic: Topic) -> Choice[Topic]:
    shown = (tr_name(alias, _ALIAS) for alias in topic.aliases)
    aliases = dict.fromkeys((topic.title, topic.name, *shown, *topic.aliases))
    # Not a lambda, since a forecast pickles its game to send it to other processes.
    translated = partial(str, topic.label)
    return Choice(topic.english_label, topic, tuple(aliases), translated=translated)


def choices(topics: Iterable[Topic]) -> list[Choice[Topic]]:
    return [_choice(topic) for topic in topics]


def _no_house_topics(table: AnyTable) -> Iterable[Topic]:
    return ()


@dataclass(frozen=True)
class Reference:
    """One game's topics. They are worked out when they are first asked for in a language."""

    title: str
    build: Callable[[], Iterable[Topic]]
    house: Callable[[AnyTable], Iterable[Topic]] = _no_house_topics
    """A campaign's own entries. One with the label of a topic of the book takes its place."""

    _built: dict[str, dict[str, Choice[Topic]]] = field(default_factory=dict, compare=False, repr=False)
    """By language, then by English label."""

    @property
    def _book(self) -> dict[str, Choice[Topic]]:
        if (code := languages.current().code) not in self._built:
            self._built[code] = {choice.name: choice for choice in choices(self.build())}
        return self._built[code]

    def offered(self, table: AnyTable | None) -> list[Choice[Topic]]:
        if table is None:
            return list(self._book.values())
        own = {choice.name: choice for choice in choices(self.house(table))}
        if not (marks := table.game.house.marks(table.campaign)):
            return list({**self._book, **own}.values())
        # A renamed entry has another label, so the book's topic is left out by its id.
        book = {label: each for label, each in self._book.items() if (each.value.kind, each.value.id) not in marks}
        offered = []
        for choice in {**book, **own}.values():
            topic = choice.value
            if (topic.kind, topic.id) not in marks:
                offered.append(choice)
            elif mark := marks[topic.kind, topic.id]:
                offered.append(choice._replace(value=replace(topic, lines=[mark, *topic.lines])))
        return offered

    def topics(self, table: AnyTable | None = None) -> list[Topic]:
        return [choice.value for choice in self.offered(table)]

    def named(self, typed: str, table: AnyTable | None = None) -> list[Topic]:
        """Every topic with exactly this label, name or alias, those with the name first."""
        wanted = fold(typed)
        found = [choice.value for choice in self.offered(table) if wanted in map(fold, choice.spellings)]
        return sorted(found, key=lambda topic: wanted not in (fold(topic.name), fold(topic.title)))

    def like(self, typed: str, table: AnyTable | None = None) -> list[Topic]:
        return [choice.value for choice in names.suggest(typed, self.offered(table))]

    def mentioning(self, typed: str, table: AnyTable | None = None) -> list[Topic]:
        words = fold(typed).split()
        texts = ((topic, fold(" ".join([topic.label, *topic.lines, topic.ruling]))) for topic in self.topics(table))
        return [topic for topic, text in texts if all(word in text for word in words)]

    def behind(self, breach: Breach, table: AnyTable | None = None) -> list[Topic]:
        """The rule that a move would break, and the entry that it concerns."""
        topics = self.topics(table)
        rule = [topic for topic in topics if topic.kind == RULE and (topic.id or topic.name) == breach.topic]
        entry = [topic for topic in topics if topic.kind != RULE and (topic.id or topic.name) == breach.entry]
        return [*rule[:1], *entry[:1]]
