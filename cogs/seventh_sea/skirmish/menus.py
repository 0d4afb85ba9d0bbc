"""The commands of a fight that both its cards and the tracker's menus offer."""

from cogs.common.menu_commands import MenuCommand
from rules.language.translate import Message

END = MenuCommand(Message("End the skirmish"), "skirmish end")
JOIN = MenuCommand(Message("Join the skirmish"), "skirmish join")
