"""One offer as a button: what it is, its chance, and why not."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from ...bidi import isolated
from ...rules.battle.menus import Offer
from ..theme import colours
from ..widgets import literal, scaled, text_height, text_width, tip

_PAD = 7
_WRAP = Qt.TextFlag.TextWordWrap.value


@lru_cache(maxsize=256)
def _laid_out(
    font: QFont, width: int, corner: str, name: str, detail: str, outlook: str
) -> tuple[tuple[QRect, QFont, str], ...]:
    name, detail, outlook = map(isolated, (name, detail, outlook))
    bold, small, room = scaled(font, bold=True), scaled(font, 0.88), width - 2 * _PAD - 4
    outlook = QFontMetrics(small).elidedText(outlook, Qt.TextElideMode.ElideRight, room)
    beside_corner = room - text_width(bold, corner) - 8
    parts, y = [], _PAD - 2
    for face, text, wide in (
        (bold, name, beside_corner),
        (small, detail, room),
        (small, outlook, room + 2),
    ):
        if text:
            parts.append((QRect(_PAD + 2, y, wide, text_height(face, text, wide)), face, text))
            y += parts[-1][0].height()
    return tuple(parts)


class OfferButton(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.offer = Offer("", "")
        self.chance = self.outlook = ""
        self.primary = False
        self._least_height = 0

    def keep_height(self, keep: bool) -> None:
        """Whether it stays as tall as it is now, though its next offer has fewer lines."""
        self._least_height = self.heightForWidth(self.width()) if keep else 0

    def show_offer(self, offer: Offer, chance: str, primary: bool, working: str) -> None:
        self.offer, self.chance, self.primary, self.outlook = offer, chance, primary, ""
        self.setObjectName(offer.verb)
        self.setText(literal(offer.label, 200))
        self.setAccessibleDescription(f"{chance} {offer.refusal or offer.detail}")
        self.setToolTip(tip(offer.refusal, working, offer.rule))
        self.setEnabled(not offer.refusal)
        self.updateGeometry()
        self.update()

    def show_outlook(self, text: str) -> None:
        """What the whole action is likely to do. Its line is kept free from the start."""
        self.outlook = text
        self.update()

    def _parts(self, width: int) -> tuple[tuple[QRect, QFont, str], ...]:
        offer = self.offer
        outlook = self.outlook or " " if offer.attack and not offer.refusal else ""
        words = (offer.label, offer.refusal or offer.detail, outlook)
        return _laid_out(self.font(), width, self._corner, *words)

    @property
    def _corner(self) -> str:
        return f"{self.chance}  ↵".strip() if self.primary else self.chance

    def heightForWidth(self, width: int) -> int:
        parts = self._parts(width)
        return max(self._least_height, parts[-1][0].bottom() + _PAD if parts else 0)

    def sizeHint(self) -> QSize:
        return QSize(280, self.heightForWidth(280))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, live = colours(), self.isEnabled()
        fill, edge, strong, weak = look.raised, look.line, look.text, look.muted
        if self.primary:
            fill, edge, strong, weak = look.fill, look.fill, "white", "#e4efff"
        elif not live:
            fill, strong = look.window, look.muted
        if live and (self.underMouse() or self.hasFocus()):
            edge = look.text if self.primary else look.accent
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(edge))
            painter.setBrush(QColor(fill).darker(112 if self.isDown() else 100))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            for index, (box, font, text) in enumerate(self._parts(self.width())):
                painter.setFont(font)
                painter.setPen(QColor(weak if index else strong))
                painter.drawText(box, _WRAP, text)
                if index == 0:
                    corner = QRect(0, box.top(), self.width() - _PAD - 2, box.height())
                    painter.drawText(corner, Qt.AlignmentFlag.AlignRight, self._corner)
