"""What a battle will carry back to its campaign, for the GM to change or agree to."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ...campaign import homecomers, homecoming
from ...campaign.homecomers import Homecomer, Terms
from ...campaign.state import Campaign
from ...controllers.campaign import CampaignController
from ...rules.battle import mending
from ...rules.battle.state import Battle
from ...rules.design.fields import Choice, Field, Switch
from ...rules.design.ship import NOTES
from ...rules.values import EMPTY, Table
from ..asking import Asking
from ..form import Form
from ..mending import MendingDialog
from ..widgets import STRETCH, Line, button, column, framed, label, letters, row
from .parts import Portrait, beside, card

_UNEXPECTED = (
    "The campaign is not waiting for this battle: it was called off, or its start was undone. "
    "Carrying it back replaces the present damage of these ships."
)


class HomecomingDialog(Asking):
    def __init__(
        self, page: QWidget, campaign: Campaign, battle: Battle, agree: Callable[[Terms], bool]
    ) -> None:
        self._campaign, self._battle, self.terms = campaign, battle, Terms()
        self._updates: list[Callable[[], None]] = []
        self.ships = [self._ship(each) for each in homecomers.homecomers(campaign, battle)]
        self.form = Form(self._fields())
        self.form.edited.connect(lambda key, value: self._set(**{key: value}))
        body = column(label(battle.verdict or "The battle is not over", "title", wrap=True))
        if homecoming.relation(campaign, battle) == "unexpected":
            body.addWidget(framed(row(label(_UNEXPECTED, wrap=True), margin=8), "warning"))
        body.addLayout(column(*self.ships, self.form, STRETCH, spacing=8))
        title = f"Carry {battle.name} back"
        self._set()
        super().__init__(page, title, body, "Carry it back", lambda: agree(self.terms), width=92)
        self.show()
        self.confirm.setFocus()

    def _fields(self) -> tuple[Field, ...]:
        campaign, battle = self._campaign, self._battle
        line = homecoming.journal_line(campaign, battle, self.terms)
        again = "Keep the encounter, to be met again"
        fields = [
            Field("journal", "Journal", NOTES, line, help="The players may read it."),
            Field("keeps_encounter", again, Switch(), False),
        ]
        if changed := homecoming.rules_changed(campaign, battle):
            words = f"Keep this battle's house rules: {mending.in_brief(changed, 2)}"
            fields.append(Field("house_rules", words, Switch(), True, help="\n".join(changed)))
        return tuple(fields)

    def _ship(self, homecomer: Homecomer) -> QWidget:
        ship = homecomer.ship
        fate = Form((Field("fate", "", Choice(homecomer.fates), homecomer.usual),))
        fate.editors["fate"].widget.setAccessibleName(f"What becomes of {ship.name}")
        fate.setFixedWidth(letters(fate, 28))
        fate.edited.connect(lambda _, to: self._set(fates={**self.terms.fates, ship.id: to}))
        about = label(role="muted", wrap=True)
        adjust = button("Adjust…", partial(self._adjust, homecomer))
        top = beside(Line(ship.name, "strong"), fate, adjust)
        words = column(row(Portrait(ship.design, 2, ship.side), top), about, spacing=3)
        if homecomer.refit:
            text = f"Keep the battle's changes to its design: {', '.join(homecomer.refit)}"
            refit = Form((Field("refit", text, Switch(), homecomer.keeps_refit, help=text),))
            refit.edited.connect(lambda _, on: self._set(refits={**self.terms.refits, ship.id: on}))
            words.addWidget(refit)

        def update() -> None:
            about.setText(homecomers.about(self._campaign, self._battle, homecomer, self.terms))
            adjust.setEnabled(homecomers.fate_of(homecomer, self.terms) in homecomers.ARRIVES)

        self._updates.append(update)
        return card(words)

    def _adjust(self, homecomer: Homecomer) -> None:
        def accept(values: Table) -> None:
            ship, figures = homecomer.ship.id, self.terms.figures
            self._set(figures={**figures, ship: Table({**figures.get(ship, EMPTY), **values})})

        alone = homecomers.arriving(self._campaign, self._battle, homecomer, self.terms)
        MendingDialog(self, alone, 0, accept)

    def _set(self, **changes: object) -> None:
        self.terms = replace(self.terms, **changes)
        for update in self._updates:
            update()
        if self.terms.journal is None:  # it follows the fates until the GM types in it
            line = homecoming.journal_line(self._campaign, self._battle, self.terms)
            self.form.editors["journal"].set_value(line)


def ask_to_take_back(page: QWidget, controller: CampaignController) -> None:
    campaign = controller.campaign
    last, lost = campaign.battles[-1], homecoming.lost_with_it(campaign)
    text = f"The party and the date go back to how “{last.name}” found them, and it is under way."
    if lost:
        text += "\n\nThis is taken back too:\n" + "\n".join(f"• {line}" for line in lost)

    def taken_back(now: Campaign) -> Campaign:
        return homecoming.taken_back(now, last.id)

    def accept() -> bool:
        return controller.change(f"Take {last.name} back", taken_back)

    body = column(label(text, wrap=True), STRETCH)
    Asking(page, f"Take {last.name} back", body, "Take it back", accept).show()
