"""The swordsman schools, and the maneuvers that they open."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, model_validator

from rules.core import limits
from rules.language.translate import book_name, tr
from rules.seventh_sea.content.catalogue import Hundred, Maneuver, Names, Ten
from rules.seventh_sea.content.effects import Feature, When

RANKS = (book_name("Apprentice"), book_name("Journeyman"), book_name("Master"))
GUILD = book_name("Swordsman's Guild")


class School(Feature):
    nation: str = ""
    also_of: str = ""
    guild: bool = True
    """Whether its students join the Swordsman's Guild."""
    lore: str = ""
    """A skill that its students must have, with an Emphasis."""
    skills: Annotated[Mapping[str, Ten], Field(max_length=10)] = {}
    """The ranks that its students must have."""
    needs: Names = ()
    """The Advantages that its students must have."""
    costs: tuple[Hundred, ...] = ()
    """The whole price at each rank. With none, it is that of Swordsman Training."""
    teaches: str = ""
    picks: tuple[Ten, Ten, Ten] = (0, 0, 0)
    """How many Positions or Tricks each rank adds."""
    techniques: tuple[Feature, Feature, Feature]

    @model_validator(mode="before")
    @classmethod
    def _named_by_rank(cls, body: dict[str, Any]) -> dict[str, Any]:
        given = body.get("techniques", [{}] * len(RANKS))
        if not isinstance(given, list | tuple) or [isinstance(each, dict) for each in given] != [True] * len(RANKS):
            raise ValueError(tr("It has three techniques, each a table of fields: Apprentice, Journeyman and Master"))
        name, key = body["name"], body.get("id", body["name"])
        techniques = [
            {**each, "name": f"{name[: limits.NAME - len(rank) - 1]} {rank}", "id": f"{key} {rank}"}
            for rank, each in zip(RANKS, given, strict=True)
        ]
        return {**body, "techniques": techniques}


class Feat(Maneuver):
    """A maneuver that only a technique or a Trick opens."""

    taught_by: str
    needs: When = ()
    slow: bool = False
    """A Complex Action, even for a Master."""
    skill: str = ""
    """Rolled with Agility, in place of the weapon's."""
    knocks_down: bool = False
