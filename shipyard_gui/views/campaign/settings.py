"""A new campaign, and the name, notes and house rules of one."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ...campaign.state import LAST_DAY, Campaign, new_campaign
from ...controllers.campaign import CampaignController
from ...model import preferences
from ...rules.design.fields import Choice, Choices, Field, Number, Option, Switch
from ...rules.design.ship import NAME, NOTES
from ...rules.registry import book, books
from ...rules.values import Refused, Table
from ..asking import FormDialog
from ..page import Host


def ask_for_new(parent: QWidget, host: Host) -> None:
    def accept(values: Table) -> None:
        campaign = new_campaign(values["rules"], values["name"].strip() or "Our campaign")
        host.open_value(campaign, unsaved=True)

    rulebooks = Choice(tuple(Option(each.id, each.title, help=each.summary) for each in books()))
    fields = (
        Field("name", "Name", NAME, "Our campaign"),
        Field("rules", "Rulebook", rulebooks, preferences.group_book()),
    )
    note = "It keeps the party's ships, their damage and their people from week to week."
    FormDialog(parent, "New campaign", fields, "Begin", accept, note)


def _changed(fields: tuple[Field, ...], values: Table) -> dict[str, object]:
    return {f.key: values[f.key] for f in fields if values[f.key] != f.default}


def notes(page: QWidget, controller: CampaignController) -> None:
    now = controller.campaign
    fields = (
        Field("name", "Name", NAME, now.name),
        Field("day", "Day", Number(1, LAST_DAY), now.day, help="Setting it mends nothing."),
        Field("briefing", "Briefing", NOTES, now.briefing, help="Everybody may see this."),
        Field("notes", "GM's notes", NOTES, now.notes, help="The players never see these."),
    )

    def accept(values: Table) -> bool:
        def changed(campaign: Campaign) -> Campaign:
            if not values["name"].strip():
                raise Refused("Give the campaign a name.")
            return replace(campaign, **_changed(fields, values))

        return controller.change("Change the name and notes", changed)

    FormDialog(page, "Name and notes", fields, "Apply", accept)


def house_rules(page: QWidget, controller: CampaignController) -> None:
    now = controller.campaign
    rulings = tuple(replace(f, default=now.rulings[f.key]) for f in book(now.book).combat.rulings)
    own = [Field("real dice", "Players roll real dice", Switch(), now.real_dice)]
    names = tuple(action.name for action in now.actions)
    if names:
        kind = Choices(tuple(Option(name, name) for name in names))
        own.append(Field("named actions", "Named actions", kind, names, help="Untick to drop one."))

    def accept(values: Table) -> bool:
        dropped = set(names).difference(values.get("named actions", ()))

        def changed(campaign: Campaign) -> Campaign:
            return replace(
                campaign,
                rulings=Table({**campaign.rulings, **_changed(rulings, values)}),
                actions=tuple(each for each in campaign.actions if each.name not in dropped),
                real_dice=values["real dice"],
            )

        return controller.change("Change the house rules", changed)

    note = "Every battle starts with these. Actions that you name in a battle come back with it."
    FormDialog(page, "House rules", (*rulings, *own), "Apply", accept, note)
