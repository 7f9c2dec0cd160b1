"""Campaigns to test with, under any book."""

from msgspec.structs import replace

from shipyard_gui.campaign import encounters, homecoming, party
from shipyard_gui.campaign.homecomers import Terms
from shipyard_gui.campaign.state import new_campaign
from shipyard_gui.play.state import Play
from shipyard_gui.rules.battle import mending, scenario
from shipyard_gui.rules.battle.changes.setting import EndBattle
from shipyard_gui.rules.crew import people
from shipyard_gui.rules.design.fields import Number
from shipyard_gui.rules.design.ship import template
from shipyard_gui.rules.registry import book
from tests.commands import begin, overridden

HERON = replace(template("Destroyer"), name="Heron")


def prepared(campaign, name):
    battle = scenario.with_ships(encounters.blank(campaign), template("Corvette"), 1)
    return encounters.added(campaign, replace(battle, name=name, notes="A secret plan"))


def founded(book_id, *names):
    """Heron and her four people, with an encounter of each name against Corvette 1."""
    design = people.with_party(HERON) if book(book_id).crew.posts else HERON
    campaign = party.with_new_ship(new_campaign(book_id, "The long patrol"), design)
    campaign = replace(campaign, real_dice=False)
    for name in names or ("Ambush", "Pursuit"):
        campaign = prepared(campaign, name)
    return campaign


def scarred(battle, ship=0):
    """With two points off its first figure of damage."""
    damage = book(battle.book).repairs.damage(mending.figures(battle, battle.ships[ship]))
    figure = next(each for each in damage if isinstance(each.kind, Number))
    return mending.with_figures(battle, ship, {figure.key: figure.default - 2})


def won(play):
    """Heron is damaged, and has taken the corvette."""
    play = begin(play, 1)
    battle = scarred(play.battle)
    battle = battle.put(battle.ships[1].taken_by(0))
    return overridden(replace(play, battle=battle, history=()), EndBattle(0))


def away(campaign, battle_id="a1"):
    """The campaign with its next encounter started, and that battle won."""
    battle = encounters.battle_for(campaign, campaign.encounters[0].name, battle_id)
    return encounters.started(campaign, battle, "Battles/001.toml"), won(Play(battle)).battle


def home(campaign, battle_id="a1", terms=None):
    return homecoming.carried_back(*away(campaign, battle_id), terms or Terms())


def lacks(campaign, ship="Heron"):
    battle = party.at_rest(campaign)
    return mending.lacks(battle, battle.ships[campaign.place_of(ship)])
