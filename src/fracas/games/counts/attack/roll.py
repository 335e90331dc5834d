"""Cast Lots is the only roll in an attack."""

from fracas.core.chance import Chance
from fracas.core.steps import Decision, DecisionOption
from fracas.core.wording import possessive
from fracas.games.counts.lots import Lot, Lots, lot_text, read_lot
from fracas.games.counts.traits.rules import CastLots


def cast_lots(lots: Lots | None, who: str, chance: Chance) -> Lot:
    """With no house rule for lots there is nothing to roll, but the players may say what fate did."""
    name = f"lots:{who}"
    no_fate: Lot = 0
    lot = chance.roll(name, lots, by=who) if lots else chance.decide(name, no_fate, lambda: _ask(who), by=who)
    if chance.explaining:
        _explain(lot, lots, who, chance)
    return lot


def _ask(who: str) -> Decision[Lot]:
    options: list[DecisionOption[Lot]] = [
        DecisionOption("none", "Fate does not step in", 0),
        DecisionOption("hit", "The attack lands outright", "hit"),
        DecisionOption("miss", "The attack misses outright", "miss"),
    ]
    # At a prompt a bare number picks an option, so a shift needs its sign.
    prompt = (
        f"Cast Lots for {possessive(who)} attack, by your house rule. "
        "To shift Accuracy, type a sign too: +2 or -1"
    )
    return Decision(prompt, options, read_lot)


def _explain(lot: Lot, lots: Lots | None, who: str, chance: Chance) -> None:
    if lot == 0 and not lots:
        template = "fate does not step in, with no house rule for lots"
    elif lot == 0:
        template = "by house rule, fate does not step in"
    elif isinstance(lot, int):
        template = "by house rule, fate shifts Accuracy by {lot}"
    else:
        template = "by house rule, fate makes it a {lot} outright"
    chance.ruling(CastLots.name, template, shows=who if lots or lot else (), lot=lot_text(lot))
