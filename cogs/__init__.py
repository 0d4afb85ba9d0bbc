"""Commands and cards. A cog reads options, names a move and draws the result."""
