"""Remembers what was entered in each action's form while other actions are opened or taken."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_jsonable_python

from fracas.core.actions import Attack, PricedOption, naming_fields
from fracas.core.spec import Data
from fracas.service.fights.menu import AvailableAction
from fracas.service.fights.view import FightView
from fracas.web.forms.field_types import point_among


def point_field(offer: AvailableAction) -> str | None:
    return point_among(offer.model, offer.fields)


@dataclass
class FormState:
    """The contents of one action's form."""

    offer: AvailableAction
    values: dict[str, Any] = field(default_factory=dict)
    emptied: dict[str, Any] = field(default_factory=dict)
    """The values to send for emptied fields. Leaving one out would bring back the scenario's value."""
    fixed: dict[str, Any] = field(default_factory=dict)
    """The fields that are set outside the form, such as who acts."""
    opened: set[str] = field(default_factory=set)
    """The rare fields that have been brought into the form."""
    answers: dict[str, str] = field(default_factory=dict)
    """The answers to the decisions that come before the first roll, by name."""
    in_hand: str | None = None
    """The weapon that the actor held when the form was last opened."""
    sent_in_round: int | None = None

    @property
    def targets(self) -> list[str]:
        return list(self.values.get("targets", ()))

    @property
    def fields(self) -> dict[str, Any]:
        return {**self.emptied, **self.values, **self.fixed}

    def value_of(self, key: str) -> Any:
        return self.values[key] if key in self.values else self._default(key)

    def is_set(self, key: str) -> bool:
        """Return whether the field holds anything but its default."""
        return bool(self.value_of(key) != self._default(key))

    def has_chip(self, key: str, options: Iterable[PricedOption]) -> bool:
        """Return whether these options can show all that the field holds."""
        value, offered = self.value_of(key), [each.value for each in options if each.field == key]
        return all(each in offered for each in (value if isinstance(value, list) else [value]))

    def _default(self, key: str) -> Any:
        info = self.offer.model.model_fields.get(key)
        return (
            None
            if info is None or info.is_required()
            else to_jsonable_python(info.get_default(call_default_factory=True))
        )

    def merge(self, given: Data) -> None:
        """None empties a field."""
        self.values = {key: value for key, value in {**self.values, **given}.items() if value is not None}

    def fill_defaults(self, defaults: Data) -> bool:
        """Fill in the fields that nobody has set, and return whether there were any."""
        kind = self.offer.model
        known = {*self.values, *self.emptied, *self.fixed}
        new = {key: value for key, value in defaults.items() if key not in known}
        self.merge(new)
        if issubclass(kind, Attack):
            for key in self.values.keys() & defaults.keys() - set(kind.aiming_fields):
                self.emptied[key] = self._default(key)
        return bool(new)

    def aim(self, targets: Sequence[str]) -> None:
        kind, stale = self.offer.model, [point_field(self.offer) or ""]
        if issubclass(kind, Attack) and list(targets[:1]) != self.targets[:1]:
            stale += kind.target_fields  # Fields such as cover belong to the old target.
        self.merge({**dict.fromkeys(stale), "targets": list(targets) or None})

    def choose_weapon(self, weapon: str | None) -> None:
        kind = self.offer.model
        self.merge(
            {**dict.fromkeys(kind.weapon_fields if issubclass(kind, Attack) else ()), "weapon": weapon}
        )


class FormMemory:
    """An attack is kept whole until it has been made. After that, its targets and weapon are kept.

    Any other action is kept until one is taken, or the turn passes.
    """

    def __init__(self) -> None:
        self._attacks: dict[tuple[str, str], FormState] = {}
        self._others: dict[tuple[str, str], FormState] = {}

    def recall(self, view: FightView, actor: str, offer: AvailableAction) -> FormState:
        key = actor, offer.id
        if not issubclass(offer.model, Attack):
            return self._others.setdefault(key, FormState(offer))
        state = self._attacks.setdefault(key, FormState(offer))
        # The form is kept whole until the round ends, because an undo may bring the attack back.
        if state.sent_in_round is not None and view.round > state.sent_in_round:
            lasting = {name: value for name, value in state.values.items() if name in ("targets", "weapon")}
            state = self._attacks[key] = FormState(offer, lasting, in_hand=state.in_hand)
        if (standing := [name for name in state.targets if _stands(view, name)]) != state.targets:
            state.aim(standing)
        weapons = view.combatants[actor].weapons if actor in view.combatants else ()
        if "weapon" in state.values and state.values["weapon"] not in weapons:
            state.choose_weapon(None)
        held = view.combatants[actor].in_hand if actor in view.combatants else None
        if held and state.in_hand not in (None, held) and state.values.get("weapon", state.in_hand) != held:
            state.choose_weapon(held)  # Whoever draws a weapon means to use it.
        state.in_hand = held
        return state

    def target(self, view: FightView, actor: str) -> str | None:
        """Return the foe that the actor's attack is aimed at."""
        aimed = (name for state in self._attacks_of(actor) for name in state.targets)
        return next((name for name in aimed if is_foe(view, actor, name)), None)

    def sent(self, view: FightView, actor: str, state: FormState) -> None:
        """An action against a foe, such as Aim, also makes that foe the attack's target."""
        if issubclass(state.offer.model, Attack):
            state.sent_in_round = view.round
            return
        if "target" in naming_fields(state.offer.model, "combatant"):
            target = state.values.get("target", "")
            for attack in self._attacks_of(actor):
                if is_foe(view, actor, target) and target not in attack.targets:
                    attack.aim([target])

    def keep_only_attacks(self) -> None:
        self._others.clear()

    def _attacks_of(self, actor: str) -> list[FormState]:
        return [state for (who, _), state in self._attacks.items() if who == actor]


def is_foe(view: FightView, actor: str, name: str) -> bool:
    """Return whether `name` is on another side and is not down."""
    everyone = view.combatants
    return actor in everyone and _stands(view, name) and everyone[name].side != everyone[actor].side


def _stands(view: FightView, name: str) -> bool:
    return name in view.combatants and not view.combatants[name].defeated
