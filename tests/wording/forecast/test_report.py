from rules.chronica.forecast.simulation import FIGHT_WORDINGS
from rules.core.campaign import Character
from rules.forecast import wording
from rules.forecast.simulations import Fate, Outcome, Scenario


def test_the_report():
    wat = Character(id=1, name="Wat", seat=1)
    guards = [Character(id=n, name=f"Guard {n}", group="Guard") for n in (2, 3)]
    scenario = Scenario(
        FIGHT_WORDINGS["combat"], [guards, [wat]], "out", "injured", "Vigor lost", "plainly.", "luck.", ["Feint"]
    )
    fine, out, maimed = Fate(False, False, 0), Fate(True, False, 1), Fate(True, True, 3)
    outcomes = [Outcome(1, 2, (out, out, fine))] * 6 + [Outcome(0, 4, (out, fine, maimed))] * 3
    assert wording.report(scenario, [*outcomes, Outcome(None, 30, (fine, fine, fine))]) == (
        "60.0% that the combat goes to the players",
        [
            "Guard ×2: 30.0%",
            "Wat: 60.0%",
            "No winner in 30 rounds: 10.0%",
            "Give or take 30.3 points, from 10 fights",
            "About 2 rounds, usually 2 to 30",
        ],
        ["Guard ×2, each: out 75.0%, 0.8 Vigor lost", "Wat: out 30.0%, injured 30.0%, 0.9 Vigor lost"],
        ["As played: plainly.", "Left out: luck.", "Also left out, unless you play every rule: Feint."],
    )
