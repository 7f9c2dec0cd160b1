"""A campaign's document. Its file is the truth: every change reads it first, and saves it after.

So a battle is carried back once, whichever window asks and whenever the app is cut off.
"""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ..campaign import encounters
from ..campaign.state import Campaign
from ..model import places, preferences
from ..model.document import Document
from ..play.state import Play
from ..rules.values import Refused
from ..storage import campaign_folder, files
from ..storage.errors import FileError
from .filing import Filing

Save = Callable[[Document, Path], bool]  # it asks or warns by itself


class CampaignController(QObject):
    refused = Signal(str)

    def __init__(
        self, document: Document[Campaign], filing: Filing, save: Save, parent: QObject
    ) -> None:
        super().__init__(parent)
        self.document, self._filing, self._save = document, filing, save
        document.keeper = self.save
        document.changed.connect(self.save_changes)
        document.filed.connect(self._remember)
        self._remember()

    @property
    def campaign(self) -> Campaign:
        return self.document.value

    def _remember(self) -> None:
        if self.document.path:
            preferences.remember("campaign", str(self.document.path))

    def catch_up(self) -> None:
        """With whatever another window or an editor has saved."""
        try:
            self._filing.catch_up(self.document)
        except FileError as error:
            self.refused.emit(str(error))

    def save(self) -> bool:
        """One with no file, such as the sample, gets a folder of its own."""
        try:
            folder, name = places.folder_for("campaign"), self.campaign.name
            path = self.document.path or campaign_folder.new_path(folder, name)
        except FileError as error:
            self.refused.emit(str(error))
            return False
        return self._save(self.document, path)

    def home(self) -> Path | None:
        """Its file, which it gets now if it has none."""
        if self.document.path is None:
            self.save()
        return self.document.path

    def save_changes(self) -> None:
        if self.document.modified:
            self.save()

    def change(self, text: str, change: Callable[[Campaign], Campaign]) -> bool:
        """Make one undoable change, or say why not."""
        self.catch_up()
        try:
            after = change(self.campaign)
        except Refused as error:
            self.refused.emit(str(error))
            return False
        self.document.edit(text, after)
        return True

    def start(self, encounter: str) -> Path | None:
        """The file of the encounter's battle, in which the party is now away."""
        home, written = self.home(), []
        if home is None:
            return None

        def started(campaign: Campaign) -> Campaign:
            battle = encounters.battle_for(campaign, encounter, os.urandom(8).hex(), home.name)
            path = campaign_folder.new_battle_path(home, campaign, battle.name)
            files.save(path, Play(battle))
            written.append(path)
            return encounters.started(campaign, battle, campaign_folder.relative(home, path))

        return written[0] if self.change(f"Start {encounter}", started) else None
