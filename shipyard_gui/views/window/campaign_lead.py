"""The top of the start page: the last campaign, and its next step."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from ...campaign import outlook
from ...campaign.state import Campaign
from ...storage import files
from ...storage.errors import FileError
from ..widgets import Line, button, column, framed, label, row
from .workspace import Workspace


def campaign_lead(window: Workspace, path: Path) -> QWidget:
    try:
        campaign = files.load(path)
    except FileError as error:
        return framed(row(label(str(error), wrap=True), margin=10), "warning")
    if not isinstance(campaign, Campaign):
        return QWidget()
    step = outlook.next_step(campaign)

    def go_on() -> None:
        page: Any = window.open_path(path)
        if page and page.document.kind == "campaign":
            page.take_next_step()

    words = column(
        Line(campaign.name, "title"),
        Line(outlook.summary(campaign), "muted"),
        Line(f"{'Under way' if campaign.under_way else 'Next'}: {step.title}", "strong"),
        spacing=1,
    )
    buttons = (
        button("Open the campaign", partial(window.open_path, path)),
        button(step.verb, go_on, primary=True),
    )
    for each in buttons:
        each.setAutoDefault(True)
        each.setMinimumHeight(32)
    layout = row(words, *buttons, margin=12, spacing=8)
    layout.setStretch(0, 1)
    lead = framed(layout, "notice")
    lead.setFocusProxy(buttons[1])
    return lead
