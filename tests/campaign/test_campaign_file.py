import json
import shutil

import pytest
from msgspec.structs import replace

from shipyard_gui.analysis.fights import Fights
from shipyard_gui.analysis.forecast import fought, ready
from shipyard_gui.campaign import crew, encounters, journal
from shipyard_gui.campaign.state import BattleRecord
from shipyard_gui.paths import bundled
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.battle.state import CampaignLink
from shipyard_gui.rules.registry import book
from shipyard_gui.storage import campaign_folder, files
from shipyard_gui.storage.errors import FileError
from tests.campaigns import away, founded, home
from tests.commands import begin, bot_move

BY_HAND = """
rules = "zerospace"
[[party]]
name = "Heron"
design = "Frigate"
state = { lost = 1 }
[[encounters]]
name = "Ambush"
ships = [{ party = "Heron", side = 0 }, { design = "Corvette", side = 1 }]
[[journal]]
day = 1
text = "We set out."
"""


def test_a_campaign_and_its_battle_open_as_they_were_saved(book_id):
    campaign = journal.written(home(founded(book_id)), 'Two\n"lines" <b>', secret=True)
    if book(book_id).crew.posts:
        campaign = crew.moved(campaign, "Heron", "Ace", crew.ASHORE)
    started, battle = away(campaign, "b2")
    assert files.loads(files.dumps(started)) == started
    assert files.loads(files.dumps(Play(battle))).battle == battle


def test_one_typed_by_hand_opens():
    campaign = files.loads(BY_HAND, "Patrol.toml")
    heron, corvette = encounters.today(campaign, campaign.encounters[0]).ships
    assert (campaign.name, heron.state.lost, corvette.side) == ("Patrol", 1, 1)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("lost = 1", "lost = -1", "party[0].state.lost must be a whole number of at least 0"),
        ('design = "Frigate"', 'design = "Frigat"', "party[0].design"),
        ('design = "Frigate"', 'design = "Frigate"\nstanding = "lent"', "party[0].standing"),
        ('"Corvette"', '"Canoe"', "in encounters[0], ships[1].design"),
        ('name = "Ambush"', "round = 3", "round"),
        ("day = 1", "day = 0", "journal[0].day must be a whole number of at least 1"),
        ('rules = "zerospace"', 'rules = "zerospace"\nformat = 2', "cut short"),
        (
            "[[encounters]]",
            '[[party]]\nname = "Heron"\ndesign = "Frigate"\n[[encounters]]',
            "earlier",
        ),
    ],
)
def test_a_fault_is_named_by_its_key(old, new, words):
    with pytest.raises(FileError) as error:
        files.loads(BY_HAND.replace(old, new))
    assert words in str(error.value)


def places(value, where=()):
    yield where
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*where, key))


def test_no_wrong_value_gives_anything_but_a_campaign_that_saves_or_a_clear_error():
    campaign = crew.moved(home(founded("zerospace")), "Heron", "Ace", crew.ASHORE)
    text = json.dumps(files.tables(files.dumps(away(campaign, "b2")[0]))[1])
    reader, refused = files.format_of("campaign"), 0
    for *path, key in (each for each in places(json.loads(text)) if each and each[0] != "designs"):
        for wrong in (-7, "\0", [{}]):
            holder = tables = json.loads(text)
            for part in path:
                holder = holder[part]
            holder[key] = wrong
            try:
                value = reader.read(tables)
            except files.Fault:
                refused += 1
            else:
                assert files.loads(files.dumps(value)) == value
    assert refused > 200


def test_a_battle_finds_its_campaign_in_a_folder_that_was_copied_and_renamed(tmp_path, darts):
    (tmp_path / "old" / "Battles").mkdir(parents=True)
    (tmp_path / "old" / "Battles" / "001.toml").touch()
    started = away(founded(darts))[0]
    files.save(tmp_path / "old" / "Patrol.toml", started)
    new = shutil.copytree(tmp_path / "old", tmp_path / "new")
    renamed = (new / "Patrol.toml").rename(new / "Ours.toml")
    battle = campaign_folder.battle_path(renamed, started.under_way)
    assert campaign_folder.campaign_of(battle, CampaignLink("a1", "Patrol.toml")) == renamed
    for outside in ("../old/Patrol.toml", str(renamed), "Battles/gone.toml"):
        assert campaign_folder.battle_path(renamed, BattleRecord("x", "X", file=outside)) is None


def at_the_players_first_choice(mission, seed):
    campaign = files.load(bundled("ships") / "campaigns" / "the-tarn-run.toml")
    play = begin(Play(encounters.today(campaign, campaign.encounters[mission])), seed)
    while (due := engine.decision(play.battle)) and play.battle.ships[due.ship].bot:
        play = bot_move(play)
    return play.battle


def test_the_samples_last_mission_is_not_lost_before_the_players_act():
    assert not any(at_the_players_first_choice(2, seed).result for seed in range(10))


def test_an_escort_is_not_led_to_fall_back_through_a_pursuit_roll():
    held_off = 0
    for seed in range(12):
        battle = at_the_players_first_choice(1, seed)
        offers = engine.decision(battle).menu(battle, Order("")).offers
        verbs = [offer.label for offer in offers]
        for place, offer in enumerate(offers):
            if offer.label == "Make for Lamplighter" and offer.question:
                held_off += 1
                assert place > verbs.index("End turn")
    assert held_off


def test_each_of_the_samples_three_missions_can_be_won():
    campaign = files.load(bundled("ships") / "campaigns" / "the-tarn-run.toml")
    assert len(campaign.encounters) == 3
    for encounter in campaign.encounters:
        battle = replace(encounters.today(campaign, encounter), real_dice=False)
        assert battle.goals and fought(Fights(ready(battle)), 0, range(12)).wins[0]
