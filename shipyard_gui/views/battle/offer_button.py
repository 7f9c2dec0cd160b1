"""One offer as a button: what it is, its chance, and why not."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from ...rules.menus import Offer
from ..theme import colours
from ..widgets import literal, scaled, tip

_PAD = 7
_WRAP = Qt.TextFlag.TextWordWrap.value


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

    def _parts(self, width: int) -> list[tuple[QRect, QFont, str]]:
        bold, small = scaled(self.font(), bold=True), scaled(self.font(), 0.88)
        offer, room = self.offer, width - 2 * _PAD - 4
        aside = QFontMetrics(bold).horizontalAdvance(self._corner) + 8
        parts, y = [], _PAD - 2
        for font, text, wide in (
            (bold, offer.label, room - aside),
            (small, offer.refusal or offer.detail, room),
        ):
            if text:
                box = QRect(_PAD + 2, y, wide, 0)
                box.setHeight(QFontMetrics(font).boundingRect(box, _WRAP, text).height())
                parts.append((box, font, text))
                y += box.height()
        if offer.attack and not offer.refusal:
            metrics = QFontMetrics(small)
            text = metrics.elidedText(self.outlook, Qt.TextElideMode.ElideRight, room)
            parts.append((QRect(_PAD + 2, y, room + 2, metrics.height()), small, text))
        return parts

    @property
    def _corner(self) -> str:
        return f"{self.chance}  ↵".strip() if self.primary else self.chance

    def heightForWidth(self, width: int) -> int:
        parts = self._parts(width)
        return parts[-1][0].bottom() + _PAD if parts else 0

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
