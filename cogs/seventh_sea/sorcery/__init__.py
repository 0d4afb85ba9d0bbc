"""Sorcery on Discord."""
