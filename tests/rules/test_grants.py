from rules import grants
from rules.chronica import creation
from rules.chronica.game import CHRONICA
from tests.moves import PureTable


def test_only_the_latest_reactions_can_be_taken_back(dice, monkeypatch):
    monkeypatch.setattr(grants, "REMEMBERED", 3)
    table = PureTable(CHRONICA, dice)
    table.wat.does(creation.create, "Wat", "nun; nun; nun", "A; B; C")
    for message in range(4):
        table.gm.does(grants.give, message, "🪙", author=table.wat.who.user, character_id=None)
    assert "gives nothing" in table.gm.is_refused(grants.give, 3, "🪙", author=table.wat.who.user, character_id=None)
    assert [table.gm.does(grants.take_back, message, "🪙") for message in (0, 1, 1)] == [
        "",
        "Wat: Ardor 6 (-1 taken back)",
        "",
    ]
