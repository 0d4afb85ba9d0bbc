"""Skirmishes: turns, attacks and what follows from them."""
