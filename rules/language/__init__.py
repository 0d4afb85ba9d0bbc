"""Saying things in a campaign's language, from gettext catalogues."""
