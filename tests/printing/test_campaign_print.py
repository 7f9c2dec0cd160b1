from shipyard_gui.campaign import party
from shipyard_gui.campaign.state import new_campaign
from shipyard_gui.printing.campaign import campaign_sections
from shipyard_gui.printing.pack import all_pages
from shipyard_gui.rules.design.ship import template
from tests.printing.pdfs import A4, saved


def test_a_carriers_sheet_lists_its_craft(tmp_path):
    campaign = party.with_new_ship(new_campaign("zerospace", "Patrol"), template("Carrier"))
    pages = all_pages(campaign_sections(campaign, paper=A4, players=True))
    assert saved(pages, tmp_path).has("Each line is one wing")
