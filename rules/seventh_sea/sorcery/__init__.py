"""Sorcery."""
