"""Conflict in the four arenas, and the exchanges that attacks, maneuvers and curses share."""
