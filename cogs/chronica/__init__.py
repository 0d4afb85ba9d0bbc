"""Chronica Feudalis in Discord."""
