"""Print the party."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from ...campaign.state import Campaign
from ...printing.campaign import campaign_sections
from ...printing.pack import Section
from ...printing.paper import Paper
from ..printing.window import PrintWindow
from ..widgets import label


class PartyWindow(PrintWindow):
    def __init__(self, parent: QWidget | None, campaign: Campaign) -> None:
        super().__init__(parent, "Print the party", campaign.name)
        self._campaign = campaign
        self.whose, self.sheets = QComboBox(), QCheckBox("Ship sheets, with present damage")
        self.whose.setAccessibleName("Whose copy")
        self.whose.addItem("The players': no secrets", True)
        self.whose.addItem("The GM's: everything", False)
        self.sheets.setChecked(True)
        self.whose.currentIndexChanged.connect(self.refresh)
        self.sheets.toggled.connect(self.refresh)
        self.whole_page.setChecked(True)
        self.build([label("Copy", "heading"), self.whose, self.sheets])

    def sections(self, paper: Paper) -> list[Section]:
        players = self.whose.currentData()
        self.name = f"{self._campaign.name} - {'players' if players else 'GM'}"
        return campaign_sections(self._campaign, paper, players, self.sheets.isChecked())
