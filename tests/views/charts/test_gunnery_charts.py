import pytest

from shipyard_gui.analysis.gunnery import FARTHEST, Stretch
from shipyard_gui.analysis.odds import ActionOdds
from shipyard_gui.views.charts.gunnery_charts import damage_chart, hit_chart, spread_chart

ODDS = ActionOdds("HPS", {0: 0.5, 7: 0.25, 180: 0.249, 5000: 0.001}, 0)
RANGELESS = [
    ("Dealt", (Stretch(0, FARTHEST, (("Cannon", 0.4), ("Bomb", 0.6)), ODDS),)),
    ("Taken", (Stretch(0, FARTHEST, (("Bomb", 0.1),), ODDS),)),
]


def test_where_range_has_no_effect_there_is_a_bar_for_each_weapon():
    chart = hit_chart(RANGELESS)
    assert chart.bars == ("Cannon", "Bomb")
    assert chart.readout(0) == ["Cannon", "Dealt: 40%", "Taken: none"]
    assert damage_chart(RANGELESS, "HPS").bars == ("At any range",)


def test_a_wide_spread_is_gathered_into_round_steps_with_rare_extremes_in_the_last():
    chart = spread_chart(RANGELESS, "HPS", 12)
    assert (*chart.bars[:3], chart.bars[-1]) == ("0", "≤20", "≤40", "161+")
    assert chart.series[0].values == pytest.approx((50, 25, *[0] * 7, 25))
    assert chart.readout(1)[:2] == ["1 to 20 HPS", "Dealt: 25%"]
