"""How a hero's own odds read."""

import pytest

from rules.core.errors import Refusal
from rules.dice import odds
from rules.seventh_sea.creation import sheet_entry
from rules.seventh_sea.game import SEVENTH_SEA
from tests.moves import PureTable
from tests.rules.dice.test_odds import formula


@pytest.fixture
def table(dice):
    table = PureTable(SEVENTH_SEA, dice)
    table.wat.does(sheet_entry.create, "Ines", "Strength 3; Athletics 2; Stealth 1")
    table.gm.does(sheet_entry.add_opponents, "Sentry", sheet="Perception 2; Investigation 1")
    return table


def said(seat, *arguments, **options):
    answer = SEVENTH_SEA.odds.roll_options(seat.view, *arguments, **options).odds()
    return "\n".join([answer.headline, *answer.lines])


def chance(typed):
    return odds.percent(formula(typed).chance())


def test_what_a_soul_point_and_each_raise_buy(table):
    words = said(table.wat, "athletics", vs="TN 20")
    assert words.startswith(f"{chance('5k3 tn 20')} chance of success\nInes's Athletics against TN 20")
    assert f"1 Soul for +1k1: {chance('6k4 tn 20')} (+" in words
    assert f"One more Raise: {chance('5k3 tn 25')} (-" in words
    assert "Two more Raises: 23.7%" in words
    assert f"1 Soul and one more Raise: {chance('6k4 tn 25')}" in words


def test_raises_stop_at_the_soul_ring(table):
    words = said(table.wat, "athletics", vs="20", raises=2)
    assert words.startswith("23.7%") and "more Raise" not in words and words.count("at most 2 Raises") == 1


def test_an_unskilled_roll_weighs_both_uses_of_soul(table):
    words = said(table.wat, "Sailing/Agility")
    assert words.startswith("21.0% chance of success\nInes's Sailing against TN 15")
    assert f"1 Soul for +1k1: {chance('u3k3 tn 15')}" in words
    assert f"1 Soul for rank 1: {chance('3k2 tn 15')}" in words
    assert "Raise" not in words


def test_a_contest(table):
    words = said(table.wat, "stealth", vs="sentry")
    assert words.startswith(f"{chance('3k2 vs 3k2')} chance of success\nInes's Stealth against Sentry's Investigation")
    assert f"One more Raise: {chance('3k2 vs 3k2 raises 1')}" in words


def test_a_players_odds_hold_no_trace_of_a_hidden_character(table):
    def refusals():
        for guess in ({option: typed} for option in ("vs", "who") for typed in ("Assassin", "Assasin", "zzz")):
            with pytest.raises(Refusal) as refused:
                said(table.wat, "stealth", **guess)
            yield str(refused.value)

    before = said(table.wat, "stealth"), list(refusals())
    table.gm.does(sheet_entry.add_opponents, "Assassin", hidden=True)
    assert (said(table.wat, "stealth"), list(refusals())) == before
    assert "Assassin's" in said(table.gm, "stealth", who="Ines", vs="Assassin")


def test_a_barred_raise_gives_its_whole_cause_and_no_advice(table):
    table.gm.does(sheet_entry.add_opponents, "St. Just", sheet="Strength 3; Athletics 2")
    words = said(table.gm, "athletics", who="St. Just", raises=2)
    assert "St. Just may call at most 2 Raises (the Soul Ring), and this takes 3." in words
    assert "Call fewer" not in words
