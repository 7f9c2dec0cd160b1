"""A campaign of 200 battles."""

from time import process_time

import tomli

from shipyard_gui.campaign import downtime, journal
from shipyard_gui.campaign.homecomers import Terms
from shipyard_gui.storage import files
from tests import campaigns
from tests.views.conftest import home, start, window  # noqa: F401
from tests.views.driving import settle


def long_campaign():
    """With a week in dock and a line of the GM's after each battle, and five more prepared."""
    campaign = campaigns.founded("greinar", *(f"Encounter {number}" for number in range(5)))
    for number in range(200):
        campaign = campaigns.prepared(campaign, f"Battle {number}")
        campaign = campaigns.home(campaign, f"{number}", Terms({1: "left"}))
        campaign = downtime.passed(campaign, downtime.Plan("dock", 7, dockyard=True))
        campaign = journal.written(campaign, "The party hears a rumour in the port. " * 5)
    return campaign


def test_a_campaign_of_200_battles(compare, record, window, tmp_path):  # noqa: F811
    files.save(path := tmp_path / "Long.toml", long_campaign())
    text = path.read_text(encoding="utf-8")
    compare(
        "read 200 battles' campaign / tomli", lambda: files.load(path), lambda: tomli.loads(text), 3
    )
    settle()
    began = process_time()
    page = window.open_path(path)
    settle()
    seconds = process_time() - began
    record("open it, to the page painted / 0.5 s", seconds / 0.5, 1, f"{seconds * 1000:.0f} ms")
    began = process_time()
    page.controller.change("Write", lambda campaign: journal.written(campaign, "One more."))
    settle()
    seconds = process_time() - began
    record("a change, saved and painted / 0.25 s", seconds / 0.25, 1, f"{seconds * 1000:.0f} ms")
