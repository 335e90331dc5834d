"""Rest and healing between fights. Each is one of the game's own actions, so no rule is stated here."""

from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.actions import Action, naming_fields
from fracas.core.errors import IllegalAction
from fracas.core.explained_chance import ExplainedChance
from fracas.core.game import Game
from fracas.core.gm_actions import AddCondition, EndCondition
from fracas.core.gm_setters import SetCounter, SetHarm
from fracas.core.names import known_spelling
from fracas.core.report import Report, resolve
from fracas.core.spec import Data
from fracas.core.wording import listed
from fracas.service.arguments import seed_or_new
from fracas.service.campaigns.party import character_views, load_party, with_party
from fracas.service.fights.menu import AvailableAction, actions_in_game, available_action
from fracas.store.campaign_file import Campaign

_IN_EVERY_GAME = (SetHarm.id, SetCounter.id, AddCondition.id, EndCondition.id)


class Care(NamedTuple):
    before: Campaign
    campaign: Campaign
    reports: tuple[Report, ...] = ()
    refusals: tuple[str, ...] = ()
    """Why a part of a rest did nothing for someone."""

    def harm_changes(self) -> list[str]:
        """A line for each character whose harm it changed. An action's summary may give no figure."""
        lines = []
        for old, new in zip(character_views(self.before), character_views(self.campaign), strict=True):
            if parts := [
                f"{now.track} taken from {was.taken} to {now.taken}"
                for was, now in zip(old.gauges, new.gauges, strict=False)
                if was.taken != now.taken
            ]:
                lines.append(f"{new.name}: {listed(parts)}.")
        return lines


def care_actions(game: Game) -> list[AvailableAction]:
    """What the game master can do for one character."""
    return [available_action(actions_in_game(game)[each]) for each in (*game.care_actions, *_IN_EVERY_GAME)]


def rest_actions(game: Game) -> list[type[Action]]:
    return [actions_in_game(game)[each] for each in game.rest_actions]


def patient_field(kind: type[Action]) -> str | None:
    """The field that says whom the action is for. One that has none is for everyone at once."""
    return next(iter(naming_fields(kind, "combatant")), None)


def care_for(campaign: Campaign, name: str, kind: type[Action], fields: Data) -> Care:
    _require_no_fight(campaign)
    party = load_party(campaign)
    action = kind.bind(party, {**fields, patient_field(kind) or "": name})
    if reason := action.refusal(party):
        raise IllegalAction(reason)
    party, report = resolve(party, action, ExplainedChance(str(seed_or_new(None))))
    if isinstance(action, AddCondition):
        lasting = party.game.carry_over(party.combatants[action.who])
        if not lasting.has(known_spelling(action.condition, party.game.conditions)):
            raise IllegalAction("that condition would end before the next fight. Add it in that fight.")
    return Care(campaign, with_party(campaign, party), (report,))


def rest(campaign: Campaign, fields: Data, seed: int | None = None) -> Care:
    """The whole party rests. `fields` are those of the game's rest actions, such as how many days pass."""
    _require_no_fight(campaign)
    party, seed = load_party(campaign), seed_or_new(seed)
    reports, refusals = [], []
    for number, (kind, given) in enumerate(_steps_of_rest(party.game, campaign.names, fields)):
        action = kind.bind(party, given)
        if reason := action.refusal(party):
            refusals.append(reason)
        else:
            party, report = resolve(party, action, ExplainedChance(f"{seed}/{number}"))
            reports.append(report)
    return Care(campaign, with_party(campaign, party), tuple(reports), tuple(dict.fromkeys(refusals)))


def undo_care(campaign: Campaign, care: Care) -> Care:
    """It is refused if anything but a link has changed in the party since."""

    def party(each: Campaign) -> object:
        return [(one.name, one.sheet, one.state) for one in each.characters], each.fight, each.past_fights

    if party(campaign) != party(care.campaign):
        raise IllegalAction("the party has changed since, so this cannot be undone. Use Set harm.")
    return Care(campaign, with_party(campaign, load_party(care.before)))


def _steps_of_rest(game: Game, names: list[str], fields: Data) -> Iterator[tuple[type[Action], Data]]:
    for kind in rest_actions(game):
        own = {key: value for key, value in fields.items() if key in kind.model_fields}
        if patient := patient_field(kind):
            yield from ((kind, own | {patient: name}) for name in names)
        else:
            yield kind, own


def _require_no_fight(campaign: Campaign) -> None:
    if campaign.fight:
        raise IllegalAction("a fight is in progress. End it first.")
