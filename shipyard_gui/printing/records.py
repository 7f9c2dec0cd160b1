"""The pages about a whole battle: the roster, where we stopped, and the rules reference."""

from collections.abc import Iterator, Sequence
from math import inf

from ..play.copies import Copy
from ..play.goal_forms import KINDS
from ..rules import hexes
from ..rules.battle import carriers, wings
from ..rules.battle.briefing import GoalLine, fate_in_words
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.blocks import Block, Fact, Facts, Grid, Prose
from ..rules.design.classes import RATING_FIELDS
from ..rules.design.fields import describe
from ..rules.registry import book
from ..rules.values import NOBODY, counted
from ..rules.zones import NOUNS
from .board import board_picture, side_key
from .density import TIGHT
from .drawing import Drawing
from .flow import Flow, Page, best_flow, paged
from .headings import page_heading, side_heading
from .paper import Paper


def _condition(battle: Battle, ship: Ship) -> str:
    status = book(battle.book).display.status(battle, ship)
    fate = fate_in_words(battle, ship)
    words = ["" if ship.masked else status.summary, fate, "hidden" * ship.hidden, *status.marks]
    craft = carriers.craft_aboard(battle, ship)
    words += [ship.wing, f"{craft} craft aboard" if craft else ""]
    unique = {word.lower(): word[0].upper() + word[1:] for word in words if word}
    return " · ".join(unique.values())


def _place(ship: Ship) -> str:
    return hexes.label(ship.at) if ship.on_board or ship.in_play else "–"


def _grid(
    battle: Battle, title: str, headers: Sequence[str], rows: Sequence[Sequence[str]]
) -> Grid:
    """Without its columns for places, if the book has no map."""
    unused = () if book(battle.book).has_map else ("Hex", "Heading")
    kept = [place for place, header in enumerate(headers) if header not in unused]
    head, *body = (tuple(row[place] for place in kept) for row in (headers, *rows))
    return Grid(title, head, tuple(body))


def _prose(title: str, text: str) -> list[Block]:
    return [Prose(title, (text.strip(),))] if text.strip() else []


def _roster_row(battle: Battle, ship: Ship) -> tuple[str, ...]:
    unrated = ship.design.made_for == battle.book
    ratings = ("–" if unrated else getattr(ship.design.ratings, f.key) for f in RATING_FIELDS)
    return (
        ship.name,
        ship.design.class_name or "Own design",
        *("?" if ship.masked else str(rating) for rating in ratings),
        _place(ship),
        _condition(battle, ship) + " · Bot" * ship.bot,
    )


def _how_to_meet(battle: Battle, goals: Sequence[GoalLine]) -> str:
    taking = f" {book(battle.book).missions.taking}"
    return " ".join(
        f"{KINDS[kind].label}: {KINDS[kind].help}{taking if kind == 'capture' else ''}"
        for kind in dict.fromkeys(goal.kind for goal in goals)
    )


def roster_pages(
    battle: Battle, goals: Sequence[GoalLine], paper: Paper, source: str
) -> list[Page]:
    ships = battle.listed()
    headers = ("Ship", "Class", *(field.label for field in RATING_FIELDS), "Hex", "Condition")

    def fill(flow: Flow) -> None:
        detail = f"{battle.name} · {counted(len(ships), 'ship')}"
        flow.add(page_heading("Roster", detail, flow.width))
        flow.blocks(_prose("Briefing", battle.briefing))
        if told := tuple((battle.sides[g.side].name, g.text, g.progress) for g in goals):
            columns = ("Side", "Goal", "How it stands")
            flow.blocks([Grid("Goals", columns, told, _how_to_meet(battle, goals))])
        for index, side in enumerate(battle.sides):
            if rows := tuple(_roster_row(battle, ship) for ship in ships if ship.side == index):
                name = f"{side.name} (players)" if side.players else side.name
                flow.add(side_heading(index, name, flow.width), keep=125)
                flow.blocks([_grid(battle, "", headers, rows)])
        if notes := tuple((ship.name, ship.note) for ship in ships if ship.note.strip()):
            flow.blocks([Grid("GM's notes on ships", (), notes)])
        flow.blocks(_prose("GM's notes", battle.notes))

    return paged(best_flow(paper, fill).areas, paper, "Roster", source)


def _standing(battle: Battle, acting: int, with_ships: bool = True) -> Iterator[Block]:
    display, ships = book(battle.book).display, battle.listed()
    firsts = wings.one_each(battle, [battle.ships[ship] for ship in battle.order])
    turns = {
        craft.id: place
        for place, first in enumerate(firsts, 1)
        for craft in wings.formation(battle, first)
    }
    rows = tuple(
        (
            str(turns.get(ship.id, "–")) + " (to act)" * (ship.id == acting),
            ship.name,
            battle.sides[ship.side].name,
            _place(ship),
            hexes.HEADINGS[ship.heading],
            _condition(battle, ship),
        )
        for ship in sorted(ships, key=lambda ship: turns.get(ship.id, len(turns) + 1))
    )
    headers, start = ("Turn", "Ship", "Side", "Hex", "Heading", "Condition"), 0 if turns else 1
    if turns or with_ships:
        title, shown = "Turn order" if turns else "Ships", tuple(row[start:] for row in rows)
        yield _grid(battle, title, headers[start:], shown)
    lasting = ((s, display.effects(battle, s)) for s in ships if s.on_board and not s.masked)
    if effects := tuple((ship.name, "\n".join(lines)) for ship, lines in lasting if lines):
        yield Grid("Lasting effects", (), effects)
    elif battle.round:
        yield Prose("Lasting effects", ("None.",))
    links = tuple(
        (battle.ships[k.source].name, k.kind.capitalize(), battle.ships[k.target].name, k.label)
        for k in display.links(battle)
    )
    if links:
        title = "Between ships (the dashed lines)" if book(battle.book).has_map else "Between ships"
        yield Grid(title, ("From", "What", "To", ""), links)
    effects_of = book(battle.book).terrain.effects
    zones = (
        (z.caption, hexes.label(z.at), str(z.radius), effects_of[z.kind].brief)
        for z in battle.zones
    )
    if battle.zones:
        yield Grid("Terrain", ("Zone", "Hex", "Radius", "What it does"), tuple(zones))
    markers = tuple(
        (m.text or m.kind.capitalize(), m.kind + ", hidden" * m.hidden, hexes.label(m.at))
        for m in battle.markers
    )
    if markers:
        yield _grid(battle, "On the board", ("Marker", "Kind", "Hex"), markers)


def standing_pages(
    battle: Battle, acting: int, paper: Paper, source: str, after_roster: bool = False
) -> list[Page]:
    """The board, the turn order and lasting effects: enough to set the table up again."""
    title = "Where we stopped" if battle.round else "Where we start"
    turn = f"{battle.ships[acting].name} to act" if acting != NOBODY else ""
    now = (f"Round {battle.round}" if battle.round else "", battle.verdict or battle.phase, turn)
    blocks = list(_standing(battle, acting, with_ships=not after_roster))
    if not (blocks or book(battle.book).has_map):
        return []

    def fill(flow: Flow) -> None:
        flow.add(page_heading(title, " · ".join(filter(None, (battle.name, *now))), flow.width))
        share = 0.34 if flow.density == TIGHT or after_roster else 0.45
        if book(battle.book).has_map:
            flow.add(board_picture(battle, flow.width, flow.height * share))
            flow.add(side_key(battle, flow.width))
        flow.blocks(blocks)

    return paged(best_flow(paper, fill).areas, paper, title, source)


def board_poster(copy: Copy) -> Drawing:
    """The board by itself, to be saved as a picture. With no map, it is how the ships stand."""
    battle, width, margin = copy.battle, 720, 18
    stage = f"Round {battle.round}" if battle.round else ""
    flow = Flow(width, inf)
    flow.add(page_heading(battle.name, " · ".join(filter(None, (stage, copy.mark))), width))
    if book(battle.book).has_map:
        flow.add(board_picture(battle, width, 720))
        flow.add(side_key(battle, width))
    else:
        flow.blocks(_standing(battle, copy.acting))
    [body] = flow.areas
    poster = Drawing(width + 2 * margin, body.height + 2 * margin)
    poster.put(margin, margin, body)
    return poster


def our_rules(battle: Battle) -> list[Block]:
    """What Shipyard adds to the book, as far as this battle has it."""
    effects, kinds = book(battle.book).terrain.effects, {zone.kind for zone in battle.zones}
    rows = tuple(
        (NOUNS[kind].capitalize(), effect.whole or effect.brief, effect.rule)
        for kind, effect in effects.items()
        if kind in kinds
    )
    return [Grid("Shipyard's own rulings", (), rows)] if rows else []


def reference_pages(battle: Battle, paper: Paper, source: str) -> list[Page]:
    rules = book(battle.book)
    title, blocks = f"{rules.title} at a glance", list(rules.paper.reference(battle.rulings))
    rulings = tuple(
        Fact(field.label, describe(field.kind, battle.rulings[field.key]))
        for field in rules.combat.rulings
    )
    blocks += our_rules(battle)
    if rulings:
        blocks.append(Facts("This battle's rulings", rulings))

    def fill(flow: Flow) -> None:
        flow.add(page_heading(title, rules.credit, flow.width))
        flow.blocks(blocks)

    return paged(best_flow(paper, fill).areas, paper, title, source)
