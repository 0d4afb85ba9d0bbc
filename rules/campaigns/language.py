"""The language that a campaign is played in."""

from rules.core import names
from rules.core.move import AnyMove
from rules.core.names import Choice
from rules.language import languages
from rules.language.translate import tr


def choices() -> list[Choice[str]]:
    """Each language by its own name. It also answers to its code, and to its name in English."""
    return [
        Choice(language.name, code, (code, language.locale.english_name or code))
        for code, language in languages.LANGUAGES.items()
    ]


def read(typed: str) -> str:
    """The code of the language that was named."""
    return names.pick(typed, choices(), tr("language"))


def describe() -> str:
    # Translators: {language} is your language's own name for itself, with a capital.
    return tr("Language: {language}", language=languages.current().name)


def change(move: AnyMove, typed: str) -> None:
    """The rest of the move speaks the new language."""
    move.gm_only(tr("Only the GM can change the campaign's options."))
    languages.speak(move.change(move.settings, language=read(typed)).language)
    move.tell(describe())
