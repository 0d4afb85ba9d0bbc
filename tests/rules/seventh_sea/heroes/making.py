"""Heroes made outside any campaign, for testing prices."""

import pytest

from rules.refusal import Forbidden, Refusal
from rules.seventh_sea import paper, purchases
from rules.seventh_sea.sheet import Hero

SPY = "Vodacce; Agility; Merchant; Spy; Knives; Stiletto"
"""The builder's answers for Agility 3 and Awareness 3."""


def strictly(allowed, rule):
    if not allowed:
        raise Forbidden(rule)


def hero(sheet="", xp=100):
    return paper.written(Hero(id=1, name="Anne", seat=2), f"{sheet}; XP {xp}")


def buying(sheet, typed, *, creating=True):
    for each in purchases.split(typed):
        sheet = purchases.buy(sheet, each, strictly, creating=creating)
    return sheet


def cost(sheet, typed, *, creating=True):
    return 100 - buying(hero(sheet), typed, creating=creating).xp


def refusal(sheet, typed, *, creating=True):
    with pytest.raises(Refusal) as refused:
        buying(hero(sheet), typed, creating=creating)
    return refused.value
