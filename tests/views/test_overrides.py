import pytest
from PySide6.QtWidgets import QWidget

from shipyard_gui.views.widgets import Island


def test_an_index_error_in_an_event_handler_is_an_exception_and_not_a_crash(qtbot):
    content = QWidget()
    content.resize = ().__getitem__  # so that Island.resizeEvent fails inside C
    island = Island(content)
    island.size = lambda: 0
    qtbot.addWidget(island)
    with pytest.raises(IndexError):
        island.show()
