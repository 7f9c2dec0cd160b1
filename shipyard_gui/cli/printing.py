"""The `sheet` and `pack` commands."""

import os
import sys
from argparse import Namespace
from functools import cache
from pathlib import Path

from PySide6.QtCore import QCoreApplication, qInstallMessageHandler
from PySide6.QtGui import QGuiApplication

from ..campaign.state import Campaign
from ..play.copies import copy_of, is_for_players
from ..printing import output
from ..printing.campaign import campaign_sections
from ..printing.drawing import stack
from ..printing.flow import Page
from ..printing.pack import (
    HEX_SIZES,
    NO_PLAYERS,
    PARTS,
    Options,
    all_pages,
    pack_sections,
    sheet_sections,
    without_players,
)
from ..printing.paper import named_paper
from ..printing.records import board_poster
from ..rules.values import Refused, counted
from . import inputs
from .arguments import PROGRAM

_MOST_IN_A_PICTURE = 10  # pages


@cache
def _application() -> QCoreApplication:
    """Fonts need one. Windows and macOS always have a display, and find their fonts through it."""
    if running := QGuiApplication.instance():
        return running
    qInstallMessageHandler(lambda *_: None)
    if sys.platform not in ("win32", "darwin"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)
    return QGuiApplication([PROGRAM])


def _destination(text: str) -> Path:
    if Path(text).suffix.lower() == ".toml":
        raise Refused(f"{text} is the name of a ship or a battle. Write to a .pdf or .png file.")
    return Path(text)


def _is_picture(path: Path) -> bool:
    return path.suffix.lower() == ".png"


def _warn(text: str) -> None:
    if text:
        print(f"{PROGRAM}: warning: {text}", file=sys.stderr)


def _write(pages: list[Page], path: Path, title: str, whose: str = "") -> None:
    if not pages:
        raise Refused("There is nothing to print in those parts.")
    if not _is_picture(path):
        for _ in output.save_pdf(pages, path, title):
            pass
    elif len(pages) > _MOST_IN_A_PICTURE:
        raise Refused(f"A picture holds at most {_MOST_IN_A_PICTURE} pages. Write a PDF instead.")
    else:
        output.save_png(stack(pages[0].drawing.width, (page.drawing for page in pages)), path)
    _warn(output.glyph_warning(pages))
    print(f"Wrote {path}: {counted(len(pages), 'page')}{whose}")


def sheet(args: Namespace) -> None:
    designs, path = [inputs.ship(text) for text in args.ships], _destination(args.output)
    _application()
    rules = inputs.rules(args.rules, designs)
    pages = all_pages(sheet_sections(designs, rules, named_paper(args.paper)))
    _write(pages, path, designs[0].name if len(designs) == 1 else "Ship sheets")


def _party(args: Namespace, campaign: Campaign, path: Path) -> None:
    if args.parts or args.blank or args.all_cards or args.hex_size:
        raise Refused("A campaign prints its party and story. Only --gm and --paper change that.")
    _application()
    pages = all_pages(campaign_sections(campaign, named_paper(args.paper), players=not args.gm))
    whose = "the GM's copy" if args.gm else "the players' copy (--gm gives everything)"
    _write(pages, path, campaign.name, f", {whose}")


def pack(args: Namespace) -> None:
    parts = frozenset(part.lower() for part in args.parts or PARTS)
    if unknown := sorted(parts - PARTS.keys()):
        raise Refused(f'There is no part "{unknown[0]}". The parts are: {", ".join(PARTS)}.')
    hex_mm = HEX_SIZES.get((args.hex_size or "25mm").lower())
    if hex_mm is None:
        raise Refused(f"--hex-size must be {' or '.join(HEX_SIZES)}.")
    play, path = inputs.battle_or_campaign(args.battle), _destination(args.output)
    if isinstance(play, Campaign):
        _party(args, play, path)
        return
    players = args.players or (not args.gm and is_for_players(play))
    _application()
    if _is_picture(path):
        pages = [Page(play.battle.name, board_poster(copy_of(play, players)))]
    else:
        options = Options(parts, players, args.blank, hex_mm=hex_mm, all_cards=args.all_cards)
        pages = all_pages(pack_sections(play, options, named_paper(args.paper)))
        _warn(NO_PLAYERS if without_players(play.battle, options) else "")
    whose = "the players' copy (--gm gives everything)" if players else "the GM's copy"
    _write(pages, path, play.battle.name, f", {whose}")
