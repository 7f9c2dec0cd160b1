"""Keys, as each system has them. Qt reads "Ctrl" as Cmd on a Mac."""

import sys

from PySide6.QtGui import QKeySequence


def key_name(keys: QKeySequence | str) -> str:
    """For a tooltip or a message: Ctrl+R, or ⌘R on a Mac."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def with_control(key: str) -> str:
    """With the key marked Control, even on a Mac, which keeps Cmd+Tab for itself."""
    return f"Meta+{key}" if sys.platform == "darwin" else f"Ctrl+{key}"
