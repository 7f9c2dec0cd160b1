"""Letting days pass, with what each ship gets back in view before the GM agrees."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from ...campaign import downtime, party
from ...campaign.downtime import Plan, Where
from ...campaign.state import Campaign, date_of
from ...controllers.campaign import CampaignController
from ...play.game import fresh_seed
from ...play.log import Entry
from ...rules.battle import mending
from ...rules.book import Task
from ...rules.design.fields import Choice, Field, Number, Option, Switch, Text
from ...rules.registry import book
from ...rules.values import EMPTY, Table
from ..asking import Asking, FormDialog
from ..form import Form
from ..mending import MendingDialog
from ..widgets import (
    STRETCH,
    Line,
    add_action,
    button,
    clear,
    column,
    label,
    literal,
    menu_button,
    row,
)
from .parts import Portrait, beside, card

TITLES: dict[Where, str] = {"field": "Let days pass", "dock": "Put in to dock", "travel": "Travel"}
_MOST_DAYS = 3650


def _fields(campaign: Campaign, plan: Plan) -> tuple[Field, ...]:
    repairs, fields = book(campaign.book).repairs, []
    if plan.journey:
        ways = tuple(Option(each, each.label, help=each.help) for each in repairs.journeys)
        fields.append(
            Field("journey", "Journey", Choice(ways), plan.journey, help=plan.journey.help)
        )
    fields.append(Field("days", "Days", Number(0, _MOST_DAYS), plan.days))
    place = "To (optional)" if plan.where == "travel" else "At (optional)"
    fields.append(Field("place", place, Text(), plan.place))
    if plan.where == "dock":
        ship = party.at_rest(campaign)
        if any(repairs.stores(mending.figures(ship, each)) for each in ship.ships):
            fields.append(Field("resupply", "Rearm and refuel", Switch(), plan.resupply))
        if not repairs.has_dock:
            words = "A week in dock mends everything (Shipyard's rule, not the book's)"
            fields.append(Field("dockyard", words, Switch(), plan.dockyard))
    return tuple(fields)


class DowntimeDialog(Asking):
    def __init__(self, page: QWidget, controller: CampaignController, where: Where) -> None:
        self._controller, campaign = controller, controller.campaign
        self.plan = downtime.usual_plan(campaign, where)
        self.form, self._ships = Form(_fields(campaign, self.plan)), column(spacing=6)
        self.form.edited.connect(self._take)
        self.outcome = label(role="strong", wrap=True)
        tasks = []
        if where == "travel" and campaign.party and downtime.travel_tasks(campaign):
            tasks.append(menu_button("Roll on the way", self._list_tasks))
        rule = label(book(campaign.book).repairs.summary, "muted", wrap=True)
        parts = (self.form, rule, beside(self.outcome, *tasks), self._ships)
        body = column(*parts, STRETCH, spacing=10)
        self._preview()
        super().__init__(page, TITLES[where], body, "Let the days pass", self._pass, width=92)
        controller.document.changed.connect(self._preview)
        self.show()
        self.form.focus_first()

    def _take(self, key: str, value: object) -> None:
        self.plan = replace(self.plan, **{key: value})
        if key == "journey" and self.plan.journey:
            self.plan = replace(self.plan, days=self.plan.journey.days)
            self.form.set_fields(_fields(self._controller.campaign, self.plan))
        self._preview()

    def _preview(self) -> None:
        campaign, plan = self._controller.campaign, self.plan
        after = downtime.afterwards(campaign, plan)
        self.outcome.setText(f"{downtime.in_words(plan)}, to {date_of(campaign.day + plan.days)}")
        clear(self._ships)
        gains, stranded = downtime.gains(campaign, after), downtime.stranded(campaign, plan)
        for ship, changes, why in zip(after.ships, gains, stranded, strict=True):
            adjust = button("Adjust…", partial(self._adjust, ship.name))
            top = row(Portrait(ship.design, 2), beside(Line(ship.name, "strong"), adjust))
            words = column(top, spacing=3)
            gained = mending.in_brief(changes) or "No change"
            words.addWidget(label(gained, "strong" if changes else "muted", wrap=True))
            if left := mending.in_brief(mending.lacks(after, ship)):
                words.addWidget(label(f"Then: {left}", "muted", wrap=True))
            if why:
                words.addWidget(label(f"{why}. It must be towed or carried.", "error", wrap=True))
            self._ships.addWidget(card(words))

    def _adjust(self, ship: str) -> None:
        def accept(values: Table) -> None:
            given = Table({**self.plan.figures.get(ship, EMPTY), **values})
            self._take("figures", {**self.plan.figures, ship: given})

        campaign = self._controller.campaign
        after = downtime.afterwards(campaign, self.plan)
        MendingDialog(self, after, campaign.place_of(ship), accept)

    def _list_tasks(self, menu: QMenu) -> None:
        for task in downtime.travel_tasks(self._controller.campaign):
            add_action(menu, f"{literal(task.label)}…", partial(self._attempt, task))

    def _attempt(self, task: Task) -> None:
        battle = party.at_rest(self._controller.campaign)
        ships = Choice(tuple(Option(ship.name, ship.name) for ship in battle.ships))
        first = replace(battle, ships=battle.ships[:1])  # none of the others is a rival
        fields = (
            Field("ship", "Ship", ships, battle.ships[0].name),
            *task.fields(first, battle.ships[0]),
            Field("dice", "Dice thrown (optional)", Text(40), "", help="Else the app rolls."),
        )

        def roll(values: Table) -> bool:
            entries: list[Entry] = []

            def attempted(campaign: Campaign) -> Campaign:
                ship, dice = values["ship"], values["dice"]
                picks = values.without("ship").without("dice")
                campaign, entries[:] = downtime.attempted(
                    campaign, task, ship, picks, fresh_seed(), dice
                )
                return campaign

            if self._controller.change(task.label, attempted):
                lines = (f"{e.text} · {e.working}" if e.working else e.text for e in entries)
                dialog.note.setText("\n".join(lines))
                dialog.fit()
            return False

        note = "The result goes in the journal, and any damage stays."
        dialog = FormDialog(self, task.label, fields, "Roll", roll, note)
        dialog.cancel.setText("Close")

    def _pass(self) -> bool:
        passed = partial(downtime.passed, plan=self.plan)
        return self._controller.change(downtime.in_words(self.plan), passed)
