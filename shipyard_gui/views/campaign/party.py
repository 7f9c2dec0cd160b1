"""The party's column: a card for each ship, with its people."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QMenu, QWidget

from ...campaign import crew, party
from ...campaign.state import Campaign, Member, Standing
from ...controllers.campaign import CampaignController
from ...model.library import Library
from ...rules.battle.ship import Ship
from ...rules.battle.state import Battle
from ...rules.design.fields import Field, Text
from ...rules.design.ship import NAME, Design
from ...rules.registry import book
from ...rules.values import Table
from ..asking import FormDialog
from ..battle.ship_picker import DesignChooser
from ..mending import MendingDialog
from ..widgets import STRETCH, Line, add_action, button, column, label, menu_button, row, tip
from .parts import Column, HealthBar, Portrait, card
from .people import People

_STANDINGS = {"in service": "", "reserve": "in reserve", "prize": "a prize, not yet kept or sold"}


class PartyColumn(Column):
    refitting = Signal(str)  # a ship's name
    copying = Signal(object)  # a design, for a tab of its own

    def __init__(self, page: QWidget, controller: CampaignController, library: Library) -> None:
        self._page, self._controller, self._library = page, controller, library
        self._change, self.people = controller.change, People(page, controller)
        self._add = button("Add a ship…", self.add_ship)
        super().__init__("The party", self._add)

    def refresh(self) -> None:
        campaign = self._controller.campaign
        at_home = campaign.under_way is None
        self._add.setEnabled(at_home)
        if not self.is_stale((campaign.party, campaign.ashore, campaign.rulings, at_home)):
            return
        if not at_home:
            self.say("As they set out. They can be changed again when the battle is carried back.")
        battle = party.at_rest(campaign)
        pairs = zip(campaign.party, battle.ships, strict=True)
        prizes_first = sorted(pairs, key=lambda pair: pair[0].standing != "prize")
        cards = [self._card(battle, *pair) for pair in prizes_first]
        if campaign.ashore:
            ashore = [(each.name, crew.posts_in_words(campaign, each)) for each in campaign.ashore]
            cards.append(card(label("Ashore", "strong"), self._people(crew.ASHORE, ashore)))
        for each in cards:
            each.setEnabled(at_home)
            self.list.addWidget(each)
        if not cards:
            self.say("No ship yet.")

    def _card(self, battle: Battle, member: Member, ship: Ship) -> QWidget:
        name, design = ship.name, ship.design
        about = filter(None, (design.class_name or design.outline, _STANDINGS[member.standing]))
        health = HealthBar(book(battle.book).combat.health(ship))
        words = column(Line(name, "strong"), Line(" · ".join(about), "muted"), health, spacing=2)
        condition = party.condition_in_words(battle, ship)
        campaign = self._controller.campaign
        aboard = crew.aboard(campaign, name)
        if member.standing == "prize":
            keep = button("Keep", partial(self._set_standing, name, "in service"))
            buttons = [keep, button("Sell…", partial(self.sell, name))]
        else:
            refit = button("Refit…", partial(self.refitting.emit, name))
            refit.setToolTip(tip("Change it in the designer. It keeps its damage."))
            repair = button("Repair…", partial(self.repair, name))
            repair.setToolTip(tip("Set its damage and stores yourself, with no time passing."))
            buttons = [refit, repair]
        people = self._people(name, aboard)
        if not aboard and member.standing != "prize" and crew.free_stations(campaign, name):
            people = row(button("Name the crew…", partial(self.people.name_crew, name)), STRETCH)
        return card(
            row(Portrait(design), words, spacing=10),
            label(condition, "error" if ship.out else "", wrap=True),
            people,
            row(*buttons, menu_button("More", partial(self._fill_menu, member)), STRETCH),
        )

    def _people(self, ship: str, people: list[tuple[str, str]]) -> QLayout:
        grid = QGridLayout()
        grid.setSpacing(0)
        grid.setColumnStretch(1, 1)
        for place, (name, posts) in enumerate(people):
            person = menu_button(name, partial(self.people.fill_menu, ship, name), "quiet")
            person.setToolTip(tip(f"Advance, replace or move {name}"))
            grid.addLayout(row(person, STRETCH), place, 0)
            grid.addWidget(Line(posts or "No post", "muted"), place, 1)
        return grid

    def _fill_menu(self, member: Member, menu: QMenu) -> None:
        name = member.name
        if book(self._controller.campaign.book).crew.posts:
            add_action(menu, "Sign somebody &on…", partial(self.people.hire, name))
        add_action(menu, "Re&name…", partial(self.rename, name))
        if member.standing == "reserve":
            add_action(menu, "Put in &service", partial(self._set_standing, name, "in service"))
        else:
            add_action(menu, "Keep in &reserve", partial(self._set_standing, name, "reserve"))
        add_action(
            menu, "Open a &copy of its design", partial(self.copying.emit, member.ship.design)
        )
        menu.addSeparator()
        add_action(menu, "Sell or &give up…", partial(self.sell, name))

    def _set_standing(self, ship: str, standing: Standing) -> None:
        text = f"Put {ship} in {'reserve' if standing == 'reserve' else 'service'}"
        self._change(text, lambda campaign: party.with_standing(campaign, ship, standing))

    def add_ship(self) -> None:
        def add(design: Design) -> bool:
            return self._change(f"Add {design.name}", lambda c: party.with_new_ship(c, design))

        title, book_id = "Add a ship to the party", self._controller.campaign.book
        DesignChooser(self._page, title, book_id, self._library.titled(), add)

    def repair(self, ship: str) -> None:
        def accept(values: Table) -> bool:
            return self._change(f"Repair {ship}", lambda c: party.adjusted(c, ship, values))

        campaign: Campaign = self._controller.campaign
        MendingDialog(self._page, party.at_rest(campaign), campaign.place_of(ship), accept)

    def rename(self, ship: str) -> None:
        def accept(values: Table) -> bool:
            return self._change(f"Rename {ship}", lambda c: party.renamed(c, ship, values["name"]))

        field = Field("name", "Name", NAME, ship)
        FormDialog(self._page, f"Rename {ship}", (field,), "Rename", accept)

    def sell(self, ship: str) -> None:
        def accept(values: Table) -> bool:
            return self._change(f"Sell {ship}", lambda c: party.sold(c, ship, values["price"]))

        note = "It leaves the party, and its people go ashore. The price goes in the journal."
        if worth := party.worth(self._controller.campaign, ship):
            note += f" When whole: {worth}."
        field = Field("price", "Sold for (optional)", Text(), "")
        FormDialog(self._page, f"Sell {ship}", (field,), "Sell", accept, note)
