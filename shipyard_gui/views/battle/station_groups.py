"""A menu's offers and settings under the names of the crew whose they are."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ...rules.battle.menus import Offer
from ...rules.crew.stations import Share
from ...rules.design.fields import Field
from ..widgets import Line, row


class Group(NamedTuple):
    who: str
    posts: str
    offers: list[Offer]
    settings: list[Field]  # with `topic` as their topic

    @property
    def topic(self) -> str:
        return f"{self.who}\n{self.posts}"


def groups(share: Share, shown: list[Offer]) -> Iterator[Group]:
    """A station is one group, unless its settings could be told apart only by their posts."""
    assert share.station
    offers = [offer for offer in shown if offer in share.offers]
    used = {offer.post for offer in offers} | {setting.post for setting in share.settings}
    posts = [post for post in share.station.posts if post.key in used]
    alike = len({setting.label for setting in share.settings}) < len(share.settings)
    for part in [[post] for post in posts] if alike else [posts]:
        keys = {post.key for post in part}
        title = ", ".join(post.label for post in part)
        group = Group(share.station.who, title, [o for o in offers if o.post in keys], [])
        own = (setting for setting in share.settings if setting.post in keys)
        group.settings.extend(replace(setting, topic=group.topic) for setting in own)
        if group.offers or group.settings:
            yield group


class StationHeading(QWidget):
    def __init__(self, parent: QWidget, who: str, posts: str) -> None:
        super().__init__(parent)
        self.who, self.posts = Line(who, "strong"), Line("" if posts == who else posts, "muted")
        layout = row(self.who, self.posts)
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, 7, 0, 0)
        self.setLayout(layout)
