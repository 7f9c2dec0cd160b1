import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt

from shipyard_gui.rules.design.ship import template
from shipyard_gui.views.charts.design_charts import DAMAGE, HITS, SPREAD, DesignCharts

FRIGATE = template("Frigate")
ACE = replace(FRIGATE.with_figure("darts", "aim", 2), name="<b>Ace & Co</b>")


@pytest.fixture
def charts(qtbot):
    charts = DesignCharts(lambda: [ACE])
    qtbot.addWidget(charts)
    charts.resize(560, 300)
    charts.show()
    return charts


def drawn(qtbot, charts):
    """Each series' name and its value at the first x."""
    qtbot.waitUntil(lambda: not charts.plot.stale, timeout=20_000)
    return {series.name: round(series.values[0], 2) for series in charts.plot.chart.series}


def switch(qtbot, charts, chart):
    qtbot.mouseClick(charts.switch.button(chart), Qt.MouseButton.LeftButton)


def pick_first(qtbot, picker):
    picker.showPopup()
    picker.hidePopup()
    qtbot.keyClick(picker, Qt.Key.Key_Down)


def test_an_edit_dims_the_chart_until_the_new_one_comes(qtbot, charts, darts):
    charts.show_design(FRIGATE, darts)
    assert drawn(qtbot, charts) == {"Dealt": 50, "Taken": 50}
    charts.show_design(replace(FRIGATE, name="Kestrel"), darts)
    assert not charts.plot.stale
    charts.show_design(ACE, darts)
    assert charts.plot.stale
    assert drawn(qtbot, charts) == {"Dealt": 83.33, "Taken": 50}
    switch(qtbot, charts, DAMAGE)
    assert drawn(qtbot, charts) == {"Dealt": 0.83, "Taken": 0.5}
    switch(qtbot, charts, SPREAD)
    assert drawn(qtbot, charts) == {"Dealt": 16.67, "Taken": 50}
    qtbot.keyClick(charts.hexes, Qt.Key.Key_PageUp)
    assert drawn(qtbot, charts) == {"Dealt": 100, "Taken": 100}


def test_an_opponent_and_a_second_design_can_be_chosen(qtbot, charts, darts):
    charts.show_design(FRIGATE, darts)
    pick_first(qtbot, charts.opponent)
    pick_first(qtbot, charts.rival)
    assert drawn(qtbot, charts) == {
        "Dealt": 50,
        "Taken": 83.33,
        f"Dealt by {ACE.name}": 83.33,
        f"Taken by {ACE.name}": 83.33,
    }


def test_the_pointer_and_the_arrow_keys_read_off_values(qtbot, charts, darts):
    charts.show_design(ACE, darts)
    drawn(qtbot, charts)
    canvas = charts.plot.view.viewport()
    qtbot.mouseMove(canvas, QPoint(canvas.width() - 12, 40))
    assert charts.plot.readout.text() == "At 7 hexes\nDealt: out of reach\nTaken: out of reach"
    for _ in range(2):
        qtbot.keyClick(charts.plot, Qt.Key.Key_Left)
    assert charts.plot.readout.text() == "At 5 hexes\nDealt: 83%\nTaken: 50%"


def test_hidden_charts_do_no_work_and_catch_up_when_shown(qtbot, charts, darts):
    charts.hide()
    charts.show_design(ACE, darts)
    assert not charts.job.running
    charts.show()
    assert drawn(qtbot, charts)["Dealt"] == 83.33


def test_every_chart_draws_under_every_book(qtbot, charts, book_id):
    charts.show_design(FRIGATE.with_rating("weapons", 0), book_id)
    for shown in (HITS, DAMAGE, SPREAD):
        switch(qtbot, charts, shown)
        assert list(drawn(qtbot, charts)) == ["Dealt", "Taken"]
        chart = charts.plot.chart
        assert any(chart.series[1].values)
        assert all(len(chart.readout(x)) >= 3 for x in chart.xs)
        assert not charts.grab().isNull()
    assert all(sum(series.values) == pytest.approx(100) for series in chart.series)
