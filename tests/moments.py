"""Whose moment it is among a crew, for whatever is waiting."""

from shipyard_gui.play.deciders import Moment, crew_moment, decider
from shipyard_gui.play.flow import asked
from shipyard_gui.rules.battle import engine
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.crew.stations import station_of


def moment(play):
    """With nothing kept secret. The GM's and bots' choices have none."""
    battle = play.battle
    if ask := asked(play):
        return Moment(ask.roll.owner, station_of(battle, ask.roll))
    waiting = engine.decision(battle)
    if waiting is None or decider(play).who != "side":
        return Moment()
    return crew_moment(battle, waiting.ship, waiting.menu(battle, Order()))
