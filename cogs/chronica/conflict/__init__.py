"""The commands and cards of conflict."""
