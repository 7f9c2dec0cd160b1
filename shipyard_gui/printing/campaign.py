"""The party as it stands, and the story so far."""

from functools import partial

from ..campaign import crew, encounters, journal, outlook, party
from ..campaign.state import Campaign, Entry, date_of
from ..rules.battle.ship import Ship
from ..rules.battle.state import Battle
from ..rules.blocks import Block, Grid, Prose
from ..rules.design.summary import added_blocks
from ..rules.registry import book
from .flow import Flow, Page, paged
from .headings import page_heading
from .pack import Section
from .paper import Paper
from .sheets import Sheet, sheet_pages


def _line(entry: Entry) -> str:
    return f"{date_of(entry.day)}{' (GM only)' if entry.secret else ''}: {entry.text}"


def _prose(title: str, text: str) -> list[Block]:
    return [Prose(title, tuple(filter(None, text.splitlines())))] if text.strip() else []


def _overview(campaign: Campaign) -> list[Block]:
    battle, blocks = party.at_rest(campaign), _prose("", campaign.briefing)
    ships, people = [], []
    for member, ship in zip(campaign.party, battle.ships, strict=True):
        condition = party.condition_in_words(battle, ship)
        ships.append((ship.name, ship.design.class_name, member.standing.capitalize(), condition))
        people += [(name, ship.name, posts) for name, posts in crew.aboard(campaign, ship.name)]
    people += [(p.name, "Ashore", crew.posts_in_words(campaign, p)) for p in campaign.ashore]
    if ships:
        blocks.append(Grid("The party", ("Ship", "Class", "Standing", "Condition"), tuple(ships)))
    if people:
        blocks.append(Grid("Its people", ("Name", "Aboard", "Posts"), tuple(people)))
    if campaign.journal:
        blocks.append(Prose("The story so far", tuple(map(_line, campaign.journal))))
    prepared = (
        f"{each.name}: {outlook.opposition(encounters.today(campaign, each))}"
        for each in campaign.encounters
    )
    blocks += _prose("Prepared encounters", "\n".join(prepared))
    return blocks + _prose("GM's notes", campaign.notes)


def _story_pages(campaign: Campaign, detail: str, paper: Paper, source: str) -> list[Page]:
    flow = Flow(paper.width, paper.height)
    flow.add(page_heading(campaign.name, detail, flow.width))
    flow.blocks(_overview(campaign))
    return paged(flow.areas, paper, "The party and its story", source)


def _ship_pages(battle: Battle, ship: Ship, paper: Paper, source: str) -> list[Page]:
    blocks = book(battle.book).paper.sheet(ship.design, ship.state, battle.rulings)
    blocks += added_blocks(ship.design, battle.book)
    return sheet_pages(Sheet(ship.design, ship.name, blocks), paper, source)


def campaign_sections(
    campaign: Campaign, paper: Paper, players: bool = True, sheets: bool = True
) -> list[Section]:
    detail = outlook.summary(campaign)
    if players:
        campaign = journal.for_players(campaign)
    whose = "Players' copy" if players else "GM's copy"
    source, battle = f"{whose} · {campaign.name} · {campaign.date}", party.at_rest(campaign)
    sections: list[Section] = [partial(_story_pages, campaign, detail, paper, source)]
    if sheets:
        sections += [partial(_ship_pages, battle, ship, paper, source) for ship in battle.ships]
    return sections
