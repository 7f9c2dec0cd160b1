"""Saving a battle's report, or a picture of its board: the players' copy, or the GM's."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QFileDialog, QWidget

from ...model import places
from ...model.document import Document
from ...play.copies import Copy, copy_of
from ...rules.values import NOBODY
from ...storage import atomic, report
from ...storage.names import safe_name
from ..board import sprites
from ..board.board import Board
from ..board.scene import Marks, scene_of


def whose(players: bool) -> str:
    return "the players' copy" if players else "the GM's copy"


def _save(
    parent: QWidget,
    document: Document,
    players: bool,
    kind: str,
    suffix: str,
    data: Callable[[], bytes],
) -> Path | None:
    folder = document.path.parent if document.path else places.battles_folder()
    name = document.name if players else f"{document.name} - GM"
    chosen, _ = QFileDialog.getSaveFileName(
        parent,
        f"Save the {kind}: {whose(players)}",
        str(folder / f"{safe_name(name)}{suffix}"),
        f"{kind.capitalize()} (*{suffix})",
    )
    if not chosen:
        return None
    atomic.write(Path(chosen), data())
    return Path(chosen)


def save_report(parent: QWidget, document: Document, players: bool) -> Path | None:
    def text() -> bytes:
        return report.markdown(document.value, players).encode()

    return _save(parent, document, players, "battle report", ".md", text)


def picture(copy: Copy, like: QWidget) -> QPixmap:
    """The board, framed afresh: the GM's own framing takes in the hidden ships."""
    board = Board()
    board.setFont(like.font())
    board.resize(like.size())
    board.show_scene(scene_of(copy.battle), Marks(NOBODY, copy.acting))
    board.fit()
    plain, band = board.grab(), round(board.points * 4)
    if not copy.mark:
        return plain
    ratio = plain.devicePixelRatio()
    marked = QPixmap(plain.width(), plain.height() + round(band * ratio))
    marked.setDevicePixelRatio(ratio)
    marked.fill(sprites.ALARM)
    words = sprites.words(copy.mark, sprites.SPACE.name(), board.points * 1.5, ratio, "", widest=40)
    with QPainter(marked) as painter:
        sprites.stamp(painter, words, board.width() / 2, band / 2, middle=True)
        painter.drawPixmap(0, band, plain)
    return marked


def save_picture(board: QWidget, document: Document, players: bool) -> Path | None:
    def png() -> bytes:
        buffer = QBuffer()
        picture(copy_of(document.value, players), board).save(buffer, "PNG")
        return bytes(buffer.data().data())

    return _save(board, document, players, "board picture", ".png", png)
