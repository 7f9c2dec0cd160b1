from collections import Counter

from shipyard_gui.analysis.forecast import Tally
from shipyard_gui.views.forecast.bars import Rounds


def test_a_few_stalemates_share_the_last_column_of_rounds(qtbot):
    rounds = Rounds()
    qtbot.addWidget(rounds)
    rounds.show_tally(Tally(100, rounds=Counter({2: 50, 3: 45, 40: 2, 100: 3})))
    shares = {name: share for name, _, share in rounds.columns}
    assert shares == {"2": 0.5, "3": 0.45, "4": 0, "5": 0, "6+": 0.05}
    assert not rounds.grab().isNull()
