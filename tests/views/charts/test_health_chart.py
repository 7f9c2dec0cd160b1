from msgspec.structs import replace

from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle.scenario import skirmish, with_side
from shipyard_gui.rules.design.ship import template
from shipyard_gui.views.charts.health_chart import HealthChart
from tests.commands import begin, bot_move


def test_health_is_charted_from_the_scenario_to_the_end(qtbot, darts):
    widget = HealthChart()
    qtbot.addWidget(widget)
    now = Play(skirmish(darts, [[template("Frigate")]] * 2, 2))
    widget.show_play(now)
    widget.show()
    assert widget.plot.chart.readout(0) == ["Now", "Blue: 100%", "Orange: 100%"]
    now = begin(now, seed=1)
    now = replace(now, battle=with_side(now.battle))
    while now.battle.result is None:
        now = bot_move(now)
        widget.show_play(now)
    chart, loser = widget.plot.chart, 1 - now.battle.result.winner
    assert chart.xs == range(now.battle.round + 1)
    assert chart.readout(0) == ["At the start", "Blue: 100%", "Orange: 100%"]
    values = chart.series[loser].values
    assert values[-1] == 0 and list(values) == sorted(values, reverse=True)
    assert not widget.grab().isNull()
