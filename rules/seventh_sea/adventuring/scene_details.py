"""A scene's details, such as fog or a rope within reach."""

from rules.campaigns.scenes import chosen
from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.model import swap
from rules.core.names import Choice
from rules.language.translate import tr
from rules.seventh_sea.character.state import Detail, SeaMove, SeaScene, SeaTable


def of(table: SeaTable, scene: SeaScene | None) -> list[Choice[Detail]]:
    return [Choice(detail.text, detail) for detail in (scene.details if scene else ()) if table.visible(detail)]


def describe_scene(
    move: SeaMove, name: str, *, hidden: bool | None = None, remove: bool = False, scene: str = ""
) -> None:
    """This game has no aspects with dice. A scene keeps details, which the tracker shows."""
    move.gm_only(tr("Only the GM can change a scene's details."))
    stage = chosen(move, scene)
    old = names.pick(name, of(move, stage), tr("detail")) if remove else names.called(name, of(move, stage))
    if not old and len(stage.details) >= limits.ON_SHEET:
        raise Refusal(
            tr("A scene holds at most {most} details. Remove one first.", most=limits.ON_SHEET),
            "too-many-details",
        )
    detail = old or Detail(text=limits.name(name, tr("detail")))
    detail = detail if hidden is None else detail.but(hidden=hidden)
    move.change(stage, details=swap(stage.details, old, None if remove else detail))
    said = (
        tr("No longer true: {detail}", detail=detail.text)
        if remove
        else tr("In this scene: {detail}", detail=detail.text)
    )
    move.tell(said, stage, detail)
