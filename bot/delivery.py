"""The ways in which a request to Discord can fail."""

import aiohttp
import discord

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What discord.py raises once its own retries are spent. It passes a broken connection on as it is."""
