"""Skirmishes on Discord."""
