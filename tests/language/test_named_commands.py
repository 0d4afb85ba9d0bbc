"""The commands and options that the bot tells people to use exist."""

import re

import pytest
from discord import app_commands

from tests import pseudo

COMMAND = re.compile(r"(?<![\w/})])/([a-z]+)( [a-z]+)?")
GIVEN = re.compile(r"(?: [a-z_]+:\S*)*")
OPTION = re.compile(r"(?<![\w{])([a-z_]+):(?!//)(?=\S| (?:out|option|and|or)\b)")
"""With a value, a stop or a word such as "out" after it, where a colon in prose would have none of them."""
PROSE = {"/macro saves"}
"""A group of commands as the subject of a verb."""


def options_of(command):
    return (
        {option.display_name for option in command.parameters} if isinstance(command, app_commands.Command) else set()
    )


def missing(texts):
    commands = {command.qualified_name: command for command in pseudo.tree().walk_commands()}
    every_option = set().union(*map(options_of, commands.values()))
    for text in texts:
        for found in COMMAND.finditer(text):
            name = found[1]
            if isinstance(commands.get(name), app_commands.Group) and found[0] not in PROSE:
                name = found[0][1:]
            if name not in commands:
                yield f"/{name}"
            else:
                given = re.findall(r" ([a-z_]+):", GIVEN.match(text, found.start(1) + len(name))[0])
                yield from (f"/{name} {option}:" for option in given if option not in options_of(commands[name]))
        yield from (f"{option}:" for option in OPTION.findall(text) if option not in every_option)


@pytest.mark.parametrize("domain", ["messages", "commands"])
def test_every_command_and_option_that_is_named_exists(domain):
    texts = [text for entry in pseudo.entries()[domain] for text in (entry.english, entry.plural)]
    assert any(map(COMMAND.search, texts))
    assert list(missing(texts)) == []


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("Put one on with /gear ready item:Buckler.", []),
        ("Put one on with /gear equip.", ["/gear equip"]),
        ("Try /equip first.", ["/equip"]),
        ("Use /tool edit tool:cloak name:cape.", ["/tool edit name:"]),
        ("Name them in victim:.", ["victim:"]),
        ("Leave victim: out.", ["victim:"]),
    ],
)
def test_one_that_does_not_is_found(text, faults):
    assert list(missing([text])) == faults
