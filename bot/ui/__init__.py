"""Between the rules and Discord: text, cards, buttons, replies and the upkeep of messages."""
