from msgspec.structs import replace

from shipyard_gui.play.log import Entry, Log
from shipyard_gui.rules.battle.changes.setting import EndBattle
from shipyard_gui.storage import report
from tests.commands import overridden
from tests.filing import fleets, fought


def markdown(now):
    return report.markdown(now, players=False)


def test_a_report_gives_the_result_the_losses_and_the_log(book_id):
    now = fought(book_id)[-1]
    ours, theirs = now.battle.ships
    now = replace(now, battle=now.battle.put(replace(theirs, out="destroyed")))
    lines = markdown(overridden(now, EndBattle(0), "time for bed")).splitlines()
    assert lines[0] == "# Ambush" and lines[4].startswith("**Victory for Blue**")
    assert "- Blue lost none of 1 ship" in lines
    assert f"- Orange lost 1 of 1 ship: {theirs.name} (destroyed)" in lines
    assert any(line.startswith(f"| Blue | {ours.name} | Frigate | survived |") for line in lines)
    assert "### Round 1" in lines and "- GM: ends the battle — time for bed" in lines


def test_names_stay_text_and_details_fold_under_their_action(darts):
    log = [
        Entry(1, "1. <b>*A*</b> | [x](y)", level="line"),
        Entry(1, "Hit", "1d6 [4]"),
        Entry(1, "- Lost", level="alert"),
    ]
    assert markdown(replace(fleets(darts), log=Log(log))).splitlines()[-3:] == [
        r"- 1\. \<b\>\*A\*\</b\> \| [x\](y)",
        "  - Hit — 1d6 [4]",
        r"  - **\- Lost**",
    ]
