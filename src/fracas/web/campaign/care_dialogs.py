"""The dialogs for a rest and for treating one character. Their forms are made from the game's actions."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from nicegui import ui

from fracas.core.actions import Action, Choices
from fracas.core.fight import Fight
from fracas.core.spec import Data
from fracas.service.campaigns.care import Care, care_for, patient_field, rest, rest_actions, undo_care
from fracas.service.fights.menu import AvailableAction
from fracas.store.campaign_file import Campaign
from fracas.web.forms.form import Form
from fracas.web.messages import worded
from fracas.web.parts import box, button, dialog, fold, mistakes_shown, notice, prose, text
from fracas.web.steps import steps_list
from fracas.web.table.widgets import action_help, action_label

Apply = Callable[[Callable[[Campaign], Care]], Awaitable[Care]]
"""It saves what the function does to the campaign, and redraws the page."""


def show_rest(party: Fight, apply: Apply) -> None:
    def forms() -> list[Form]:
        return [_form(party, each) for each in rest_actions(party.game)]

    _show("Rest", party.game.rest_summary, "Rest", forms, rest, apply)


def show_care(party: Fight, name: str, offer: AvailableAction, apply: Apply) -> None:
    def act(campaign: Campaign, fields: Data) -> Care:
        return care_for(campaign, name, offer.model, fields)

    title = f"{action_label(offer.id)}: {name}"
    _show(title, action_help(offer), "Confirm", lambda: [_form(party, offer.model, name)], act, apply)


def _form(party: Fight, kind: type[Action], patient: str = "") -> Form:
    who = patient_field(kind) or ""

    def names(named: str, field: str, values: Data) -> list[str]:
        is_weapon = named == "weapon" and patient
        return party.game.weapon_names(party.combatants[patient]) if is_weapon else list(party.combatants)

    def choices(field: str, values: Data) -> Choices | None:
        return kind.choices(party, field, {**values, who: patient})

    return Form(kind, first=kind.model_fields, hidden=[who], names=names, choices=choices)


def _show(
    title: str,
    about: str,
    verb: str,
    draw_forms: Callable[[], Sequence[Form]],
    act: Callable[[Campaign, Data], Care],
    apply: Apply,
) -> None:
    async def submit() -> None:
        if not submit_button.enabled:
            return
        submit_button.enabled = False
        with mistakes_shown(mistake):
            fields = {key: value for form in forms for key, value in form.values.items()}
            care = await apply(lambda campaign: act(campaign, fields))
            with content.clear():
                _show_result(care, window, apply)
            return
        submit_button.enabled = True

    with dialog(title) as window, box() as content:
        text(prose(about), "muted")
        forms = draw_forms()
        mistake = box()
        submit_button = button(verb, submit, kind="primary").classes("once")


def _show_result(care: Care, window: ui.dialog, apply: Apply) -> None:
    async def undo() -> None:
        with mistakes_shown(mistake):
            await apply(partial(undo_care, care=care))
            window.close()

    with box("stack tight").props("role=status"):
        for report in care.reports:
            text(report.summary, "muted")
        for line in care.harm_changes() or ["Nobody's harm has changed."]:
            text(line, "strong")
    for refusal in care.refusals:
        notice(worded(refusal))
    if steps := [step for report in care.reports for step in report.steps]:
        with fold("The working"):
            steps_list(steps)
    mistake = box()
    with box("cluster"):
        button("Done", window.close, kind="primary")
        button("Undo", undo, icon="undo").classes("once")
