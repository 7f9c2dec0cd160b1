from shipyard_gui.storage import files
from tests.commands import begin
from tests.views.gm import Gm, scenario


def test_a_reopened_battle_can_be_undone_to_its_start(window):
    begun = begin(scenario("zerospace", ["Frigate"], ["Frigate"]), 1)
    gm = Gm(window, window.open_value(files.loads(files.dumps(begun))))
    gm.undo()
    assert not gm.controller.started
