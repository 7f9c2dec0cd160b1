"""What the bridge draws, at every kind of moment."""

from itertools import combinations, groupby, islice
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontInfo, QFontMetricsF, QPainter

from shipyard_gui.model import preferences
from shipyard_gui.paths import bundled
from shipyard_gui.play.audience import audience
from shipyard_gui.play.flow import asked
from shipyard_gui.rules.battle.changes.setting import EndBattle
from shipyard_gui.rules.battle.changes.ships import AddShips, SetFigure
from shipyard_gui.rules.battle.menus import Order
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from shipyard_gui.views.board import sprites
from shipyard_gui.views.board.shots import EFFECTS
from shipyard_gui.views.bridge import picture
from shipyard_gui.views.bridge.bridge import Bridge
from shipyard_gui.views.bridge.news import ending
from shipyard_gui.views.bridge.party import own_ship
from shipyard_gui.views.bridge.stations import consoles
from tests.commands import answer, begin, bot_move, decide, overridden
from tests.lurking import twice
from tests.playing import random_plays
from tests.views.board.test_labels import assert_nothing_is_covered
from tests.views.gm import scenario

SAMPLES = sorted((bundled("ships") / "battles").glob("*.toml"))


class Tv(Bridge):
    """A bridge whose clock the test moves."""

    def __init__(self, width=1280, height=720):
        super().__init__()
        self.now = 0.0
        self.clock = lambda: self.now
        self.resize(width, height)

    def wait(self, seconds):
        for _ in range(2):
            self.now += seconds / 2
            self.next_frame()
        return self.grab().toImage()

    def show_play(self, play, seconds=0.0):
        self.show_audience(audience(play))
        return self.wait(seconds)


def moments(path):
    """The first of each kind in a sample that is played with real dice, and its ending."""
    now = files.load(path)
    yield now
    now, kinds = begin(replace(now, battle=replace(now.battle, real_dice=True)), 3), set()
    for _ in range(120):
        if now.battle.result:
            break
        ask = asked(now)
        kind = ask.roll.kind if ask else type(now.battle.agenda[0]), now.battle.round > 1
        if kind not in kinds:
            kinds.add(kind)
            yield now
        now = answer(now, "") if ask else bot_move(now)
    yield now if now.battle.result else overridden(now, EndBattle(0))


def forget_pictures():
    sprites.words.cache_clear()
    picture._console.cache_clear()


@pytest.fixture
def written(qapp, monkeypatch):
    """Each piece of text that is drawn: its words, its height in pixels, and who put it where."""
    found, draw_text = [], QPainter.drawText

    def note(painter, place, *more):
        scale = painter.deviceTransform().map(QPointF(1, 0)) - painter.deviceTransform().map(
            QPointF()
        )
        height = QFontInfo(painter.font()).pixelSize() * (scale.x() ** 2 + scale.y() ** 2) ** 0.5
        box = None
        if isinstance(place, QPointF) and painter.transform().isIdentity():
            box = QFontMetricsF(painter.font()).tightBoundingRect(more[-1]).translated(place)
            assert box.isEmpty() or QRectF(painter.viewport()).contains(box), more[-1]
        found.append((more[-1], height, box and (painter, box)))
        draw_text(painter, place, *more)

    monkeypatch.setattr(QPainter, "drawText", note)
    forget_pictures()
    return found


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_no_text_is_under_a_fortieth_of_the_height_and_none_covers_another(written, path):
    sizes = [(1280, 720), (1920, 1080), (1366, 768), (3840, 2160), (1024, 768), (1280, 720)]
    for place, play in enumerate(moments(path)):
        tv = Tv(*sizes[place % len(sizes)])
        written.clear()
        forget_pictures()
        tv.show_play(play)
        assert len(written) > 15
        assert [text for text, height, _ in written if height < tv.height() / 40 - 0.01] == []
        placed = [(text, *place) for text, _, place in written if place]
        for (text, painter, box), (other, others_painter, others_box) in combinations(placed, 2):
            assert not (painter is others_painter and box.intersects(others_box)), (text, other)
        assert_nothing_is_covered(tv.viewscreen)


@pytest.mark.parametrize("seed", range(3))
def test_it_draws_any_battle_forwards_and_backwards(written, book_id, seed):
    tv, states = Tv(800, 450), list(random_plays(book_id, Random(seed), 24, meddling=0.25))
    for now in (*states, *states[::-5]):
        assert tv.show_play(now, 0.3).pixelColor(0, 0).lightness() < 20
    assert min(height for _, height, _ in written) >= 450 / 40


@pytest.mark.parametrize("seed", range(2))
def test_its_pictures_are_the_same_with_a_hidden_ship(qapp, book_id, seed):
    def pictures(states):
        tv = Tv(640, 360)
        return [image for image, _ in groupby(tv.show_play(now, 20) for now in states)]

    plain, lurked = twice(book_id, seed, 14)
    assert pictures(plain) == pictures(lurked)


def test_each_of_the_crew_has_a_station_and_the_one_who_rolls_is_lit():
    lit = {}
    for now in islice(moments(bundled("ships") / "battles" / "zerospace-first-contact.toml"), 9):
        seen = audience(now)
        shown = consoles(seen, own_ship(seen))
        assert [console.who for console in shown][:4] == ["Wren", "Prism", "Flint", "Spanner"]
        if seen.call:
            lit[asked(now).roll.label] = [c.who for c in shown if c.light == "lead" and c.calls]
    assert (lit["Attack"], lit["Defence"]) == (["Flint"], ["Wren"])


@pytest.fixture
def duel(qapp, darts):
    now = begin(scenario(darts, ["Frigate"], ["Corvette", "Corvette"], players=True), 1)
    return overridden(now, SetFigure(1, "hull", 1))


def kill(duel):
    return answer(decide(duel, Order("throw", 1)), "6")


def test_a_kill_shows_the_die_a_shot_an_explosion_and_a_banner_and_then_lies_still(written, duel):
    tv = Tv()
    tv.show_play(duel)
    tv.show_play(kill(duel))
    assert len(tv.effects) == 3 and tv.wait(0.6) != tv.wait(0.3)
    assert {"HIT", "DISABLED", "Corvette 1"} <= {text for text, _, _ in written}
    assert tv.wait(9) == tv.wait(1) and not tv._frames.isActive()


def test_with_effects_off_nothing_moves_but_the_banner_still_comes(duel):
    preferences.remember(EFFECTS, False)
    tv = Tv()
    tv.show_play(duel)
    assert tv.show_play(kill(duel)) == tv.wait(1)
    assert [banner.title for _, banner in tv.banners] == ["disabled"]


def test_an_undo_says_so_and_replays_no_shot(duel):
    tv = Tv()
    tv.show_play(kill(duel))
    tv.show_play(duel)
    assert [banner.title for _, banner in tv.banners] == ["Taken back"] and not tv.effects
    assert tv.wait(9) == Tv().show_play(duel)


def test_arrivals_are_told_as_friend_or_foe(duel):
    tv = Tv()
    tv.show_play(duel)
    for side, title in ((1, "New contact"), (0, "Help arrives")):
        duel = overridden(duel, AddShips(template("Destroyer"), side))
        tv.show_play(duel)
        assert [banner[:2] for _, banner in tv.banners] == [(title, duel.battle.ships[-1].name)]


@pytest.mark.parametrize(("winner", "title"), [(0, "Victory"), (1, "Defeat"), (-1, "A draw")])
def test_the_ending_is_told_from_the_players_side(duel, winner, title):
    assert ending(audience(overridden(duel, EndBattle(winner))).battle).title == title
