"""Keeping the gettext catalogues in step with the source: `chronicler translations`."""
