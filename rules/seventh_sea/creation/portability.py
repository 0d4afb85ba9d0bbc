"""Making a sheet fit to move to another campaign, in a file or as a template."""

from rules.core import names
from rules.language.translate import tr
from rules.seventh_sea.adventuring import gear
from rules.seventh_sea.character.fight import Fight
from rules.seventh_sea.character.sheet import Held, Hero
from rules.seventh_sea.content.content import Content
from rules.seventh_sea.creation import advantages
from rules.seventh_sea.rolling import roll_requests


def _respelled(content: Content, hero: Hero, held: Held) -> Held:
    entry = content.qualities[held.name]
    listed = advantages.details(content, hero, entry)
    if not listed or entry.detail == "skill":
        return held.but(detail=names.exactly(held.detail, listed) or held.detail)
    return held.but(
        detail=names.pick(
            held.detail, listed, tr("{detail} for {advantage}", detail=entry.detail_label, advantage=entry.label)
        )
    )


def portable(content: Content, hero: Hero) -> Hero:
    """A sheet without what belongs to one campaign. A file may have been edited, so loose spellings become ids."""
    conditions = {name: level for name, level in hero.conditions.items() if name != "Grappled"}
    emphases = {
        name: tuple(
            roll_requests.emphasis_named(content.skill_of(name), each, content.emphases_of(name)) for each in known
        )
        for name, known in hero.emphases.items()
        if name in hero.skills
    }
    return hero.but(
        advantages=tuple(_respelled(content, hero, held) for held in hero.advantages),
        items=tuple(
            item.but(name=names.exactly(item.name, gear.wares(content), any_language=False) or item.name)
            for item in hero.items
        ),
        fight=Fight(),
        lasting=(),
        used={},
        sins=(),
        conditions=conditions,
        emphases=emphases,
        rested_on=0,
        treated_on=0,
        paid_on=0,
    )
