"""What the crew need from the bridge to choose: what a scan found, what an action does."""

from msgspec.structs import replace

from shipyard_gui.paths import bundled
from shipyard_gui.play.audience import audience
from shipyard_gui.play.flow import asked
from shipyard_gui.play.gm_commands import FreeRoll
from shipyard_gui.rules.battle.changes.effects import AddTilt, Reveal
from shipyard_gui.rules.battle.engine import decision
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.crew.duties import setting_key
from shipyard_gui.rules.dice.tilts import Tilt
from shipyard_gui.storage import files
from shipyard_gui.views.bridge import story_panel
from shipyard_gui.views.bridge.bridge import Bridge
from shipyard_gui.views.bridge.news import between
from shipyard_gui.views.bridge.party import own_ship
from shipyard_gui.views.bridge.ship_panel import own_ship_data
from shipyard_gui.views.bridge.stations import consoles
from tests.commands import answer, begin, bot_move, overridden


def sample(name):
    now = files.load(bundled("ships") / "battles" / f"{name}.toml")
    return begin(replace(now, battle=replace(now.battle, real_dice=True)), 3)


def played_until(now, done):
    for _ in range(400):
        if done(now):
            return now
        now = answer(now, "") if asked(now) else bot_move(now)
    raise AssertionError("it never came")


def at_stations(now):
    seen = audience(now)
    return {console.who: console for console in consoles(seen, own_ship(seen))}


def test_a_scanned_ships_figures_are_at_the_sensor_station_and_no_others_are():
    now = sample("zerospace-first-contact")
    assert not any(console.scan for console in at_stations(now).values())
    shown = at_stations(overridden(now, Reveal(2, 0)))
    assert [who for who, console in shown.items() if console.scan] == ["Prism"]
    scan = shown["Prism"].scan
    assert (scan.name, scan.rows[0][:2]) == (now.battle.ships[2].name, ("Integrity", "3/3"))
    assert {"Attack", "Defence"} <= {label for label, _, _ in scan.rows}


def test_scanning_a_damaged_ship_takes_nothing_back():
    now = played_until(
        sample("exatmo-stop-and-search"),
        lambda now: any(entry.seen and entry.ships == (1,) for entry in now.log),
    )
    assert not between(audience(now), audience(overridden(now, Reveal(1, 0)))).taken_back


def test_a_crews_actions_are_listed_with_their_chance_and_what_they_do():
    seen = audience(sample("zerospace-first-contact"), opened=setting_key("Prism"))
    options = {option.label: option for option in seen.choosing.options}
    assert options["Feint"].note == "34%" and "next defence" in options["Feint"].does
    assert (options["Nothing"].note, options["Nothing"].does) == ("", "")


def test_the_partys_waiting_bonus_is_shown_and_an_enemys_is_not():
    now = sample("zerospace-first-contact")
    for ship in (0, 1):
        now = overridden(now, AddTilt(Tilt(ship, 2 + ship, roll="defence", source="Feint")))
    seen = audience(now)
    assert own_ship_data(seen.battle, own_ship(seen)).tilts == ("Next defence: +2",)


def test_a_station_sums_up_its_salvo():
    def fired(now):
        return not asked(now) and any(e.kind == "attack" and e.ships[0] == 0 for e in now.log)

    now = played_until(sample("greinar-duel-in-the-drift"), fired)
    hits = [e.success for e in now.log if e.kind == "attack" and e.ships[0] == 0]
    assert at_stations(now)["Flint"].last.verdict == f"{sum(hits)} of {len(hits)} hit"


def test_ex_23_a_free_ram_is_the_pilots_to_take():
    def offered(now):
        waiting = decision(now.battle)
        menu = waiting and waiting.ship == 0 and waiting.menu(now.battle, Order())
        return menu and "free ram" in menu.prompt

    wren = at_stations(played_until(sample("exatmo-stop-and-search"), offered))["Wren"]
    assert (wren.light, len(wren.buttons)) == ("lead", 2)


def test_a_defence_names_the_attacker():
    now = sample("zerospace-first-contact")
    now = played_until(now, lambda now: asked(now) and asked(now).roll.label == "Defence")
    attacker = audience(now).entries[-1].text.partition(" fires")[0]
    assert audience(now).call.what == f"Defence against {attacker}"


def test_the_briefing_does_not_come_back_once_dice_have_been_rolled(qapp, monkeypatch):
    now = played_until(sample("greinar-the-pay-ship"), lambda now: now.battle.phase == "Movement")
    for seed in range(8):
        now = overridden(now, FreeRoll("d6", seed))
    briefed = []
    monkeypatch.setattr(story_panel, "paint_briefing", lambda *data: briefed.append(data))
    Bridge().show_audience(audience(now))
    assert not briefed
    Bridge().show_audience(audience(sample("greinar-the-pay-ship")))
    assert briefed


def test_a_secret_free_roll_leaves_no_trace():
    now = sample("zerospace-first-contact")
    assert audience(overridden(now, FreeRoll("2d6", 1, secret=True))) == audience(now)
    assert "Free roll" in audience(overridden(now, FreeRoll("2d6", 1))).entries[-1].text
