"""Keeping a translation with a wrong `{value}` from failing a move."""

from functools import lru_cache
from gettext import GNUTranslations
from string import Formatter


def placeholders(template: str) -> set[str]:
    """Each one whole, such as `{chance:.1%}`. Raises `ValueError` for a brace without its pair."""
    return {
        f"{{{name}{f'!{conversion}' if conversion else ''}{f':{spec}' if spec else ''}}}"
        for _, name, spec, conversion in Formatter().parse(template)
        if name is not None
    }


@lru_cache(maxsize=8_192)
def _can_be_filled(translation: str, english: str) -> bool:
    try:
        return bool(translation.strip()) and placeholders(translation) <= placeholders(english)
    except ValueError:
        return False


class CheckedTranslations(GNUTranslations):
    """Gives the English in place of such a translation. Editors such as Poedit compile files without our checks."""

    def gettext(self, message: str) -> str:
        found = super().gettext(message)
        return found if found is message or _can_be_filled(found, message) else message

    def pgettext(self, context: str, message: str) -> str:
        found = super().pgettext(context, message)
        return found if _can_be_filled(found, message) else message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        found = super().ngettext(msgid1, msgid2, n)
        if _can_be_filled(found, msgid1 + msgid2 + "{count}"):
            return found
        return msgid1 if n == 1 else msgid2
