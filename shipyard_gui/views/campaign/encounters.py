"""The column of prepared encounters, each with the party's chance in it as things stand."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QFileDialog, QLabel, QMenu, QWidget

from ...campaign import encounters, outlook
from ...campaign.state import Campaign, Encounter
from ...controllers.campaign import CampaignController
from ...model import places
from ...model.library import Library
from ...play.state import Play
from ...rules.battle.changes import Change
from ...rules.battle.state import Battle
from ...rules.design.fields import Choices, Field, Option
from ...rules.dice.sources import Scribe
from ...rules.values import Refused, Table
from ...storage import files
from ..asking import FormDialog
from ..widgets import STRETCH, Line, add_action, button, label, menu_button, row, tip
from .odds import RUNS, Odds
from .parts import Column, card

_AT_FIRST = 12


class EncounterColumn(Column):
    starting = Signal(str)
    editing = Signal(object)  # an encounter's name, or None for a new one

    def __init__(self, page: QWidget, controller: CampaignController, library: Library) -> None:
        self._library = library
        self._page, self._controller, self._change = page, controller, controller.change
        super().__init__("Prepared encounters", menu_button("Prepare", self.fill_prepare))
        self.odds, self._most = Odds(self), _AT_FIRST
        self.odds.changed.connect(self._show_odds)
        self._chances: list[tuple[Battle, QLabel]] = []

    def fill_prepare(self, menu: QMenu) -> None:
        add_action(menu, "&Build one for me…", self.build)
        add_action(menu, "&Set one up myself", partial(self.editing.emit, None))
        add_action(menu, "&From a battle file…", self._import)

    def refresh(self) -> None:
        campaign = self._controller.campaign
        shown = campaign.encounters[: self._most]
        battles = [encounters.today(campaign, each) for each in shown]
        if self.is_stale((battles, campaign.under_way, len(campaign.encounters))):
            self._chances = []
            for encounter, battle in zip(shown, battles, strict=True):
                self.list.addWidget(self._card(campaign, encounter, battle))
            if more := len(campaign.encounters) - len(shown):
                self.list.addWidget(button(f"Show more ({more:,})", self._show_more))
            if not shown:
                self.say("None yet. An encounter is met by the party as it is on the day.")
        if self._page.isVisible():
            self.odds.want(battles)
        self._show_odds()

    def _show_more(self) -> None:
        self._most *= 3
        self.refresh()

    def _show_odds(self) -> None:
        for battle, words in self._chances:
            words.setText(self.odds.of(battle).words)

    def _card(self, campaign: Campaign, encounter: Encounter, battle: Battle) -> QWidget:
        name, chance = encounter.name, label(role="strong", wrap=True)
        chance.setToolTip(tip(f"As bots fight it {RUNS} times, with the party as it is today."))
        self._chances.append((battle, chance))
        start = button("Start", partial(self.starting.emit, name))
        start.setEnabled(campaign.under_way is None)
        edit = button("Edit", partial(self.editing.emit, name))
        tune = button("Tune…", partial(self.forecast, name))
        tune.setToolTip(tip("A full forecast, and changes that give the chance that you want."))
        is_on = campaign.under_way and campaign.under_way.encounter == name
        about = outlook.opposition(battle)
        if encounter.without:
            about += f" · Without {', '.join(encounter.without)}"
        return card(
            Line(f"{name} (under way)" if is_on else name, "strong"),
            label(about, "muted", wrap=True),
            chance,
            row(start, edit, tune, menu_button("More", partial(self._fill_menu, name)), STRETCH),
        )

    def _fill_menu(self, name: str, menu: QMenu) -> None:
        def offer(words: str, text: str, change: Callable[[Campaign, str], Campaign]) -> None:
            add_action(menu, words, lambda: self._change(text, lambda c: change(c, name)))

        offer("Make it the &next", f"Make {name} the next", encounters.made_next)
        add_action(menu, "&Who goes…", partial(self._who_goes, name))
        offer("&Duplicate", f"Duplicate {name}", encounters.duplicated)
        menu.addSeparator()
        offer("&Remove", f"Remove {name}", encounters.removed)

    def _who_goes(self, name: str) -> None:
        campaign = self._controller.campaign
        ships, without = [each.name for each in campaign.party], campaign.encounter(name).without

        def accept(values: Table) -> bool:
            out = set(ships).difference(values["ships"])
            return self._change("Choose who goes", lambda c: encounters.with_left_out(c, name, out))

        going = tuple(ship for ship in ships if ship not in without)
        field = Field("ships", "Ships", Choices(tuple(Option(s, s) for s in ships)), going)
        note = "Of these, only those that are in service and fit to fight on the day will go."
        FormDialog(self._page, f"Who goes to {name}", (field,), "Apply", accept, note)

    def build(self) -> None:
        from ..encounters.window import open_encounters

        def keep(then: SignalInstance | None, battle: Battle) -> None:
            if self._change(f"Add {battle.name}", lambda c: encounters.added(c, battle)) and then:
                then.emit(self._controller.campaign.encounters[-1].name)

        party = encounters.blank(self._controller.campaign)
        if not party.ships:
            self._controller.refused.emit("The party has no ship in service that is fit to fight.")
            return
        uses = (("Edit", self.editing), ("Keep for later", None), ("Start", self.starting))
        acts = [(words, partial(keep, then)) for words, then in uses]
        open_encounters(self._page, self._library, party, acts)

    def _import(self) -> None:
        folder, kinds = str(places.battles_folder()), "Battles (*.toml *.TOML)"
        path = QFileDialog.getOpenFileName(self._page, "Add an encounter", folder, kinds)[0]

        def added(campaign: Campaign) -> Campaign:
            value = files.load(path)
            if not isinstance(value, Play):
                raise Refused(f"{path} is a {value.kind}, not a battle.")
            return encounters.added(campaign, value.battle)

        if path:
            self._change("Add an encounter", added)

    def forecast(self, name: str) -> None:
        from ..forecast.dialog import open_forecast

        def now(campaign: Campaign) -> Battle:
            return encounters.today(campaign, campaign.encounter(name))

        basis = now(self._controller.campaign)

        def tuned(changes: tuple[Change, ...], campaign: Campaign) -> Campaign:
            if now(campaign) != basis:
                raise Refused("The campaign has changed since that forecast. Nothing was applied.")
            return encounters.tuned(campaign, name, lambda battle: _applied(battle, changes))

        def adopt(changes: tuple[Change, ...]) -> None:
            nonlocal basis
            self._change(f"Tune {name}", partial(tuned, changes))
            if any(each.name == name for each in self._controller.campaign.encounters):
                basis = now(self._controller.campaign)
                window.show_battle(basis)

        window = open_forecast(self._page, basis, adopt)


def _applied(battle: Battle, changes: tuple[Change, ...]) -> Battle:
    for change in changes:
        battle = change.apply(battle, Scribe())
    return battle
