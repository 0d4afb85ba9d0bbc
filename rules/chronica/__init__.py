"""Chronica Feudalis, one file to a topic of the book."""
