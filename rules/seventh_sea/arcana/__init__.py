"""Arcana: Virtues and Hubrises for heroes, Wiles and Flaws for villains."""
