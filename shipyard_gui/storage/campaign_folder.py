"""A campaign's folder: its own file, and its battles in Battles. No file names a whole path."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ..campaign.state import BattleRecord, Campaign
from ..rules.battle.state import CampaignLink
from . import files
from .errors import FileError, cause
from .names import free_path, safe_name

BATTLES = "Battles"


def _made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"Cannot make the folder {folder}: {cause(error, writing=True)}.") from None
    return folder


def new_path(campaigns: Path, name: str) -> Path:
    """For a new campaign, in a new folder of its own."""
    return _made(free_path(campaigns, name, suffix="")) / f"{safe_name(name)}.toml"


def new_battle_path(home: Path, campaign: Campaign, name: str) -> Path:
    """`home` is the campaign's file."""
    return free_path(_made(home.parent / BATTLES), f"{len(campaign.battles) + 1:03} {name}")


def relative(home: Path, battle: Path | None) -> str:
    """A battle's file as its record names it, or nothing if it is outside the campaign's folder."""
    if battle and battle.is_relative_to(home.parent):
        return battle.relative_to(home.parent).as_posix()
    return ""


def battle_path(home: Path | None, record: BattleRecord) -> Path | None:
    """Where a battle's file is, if it is still there and within the campaign's folder."""
    parts = PurePosixPath(record.file).parts
    if home is None or not parts or any(part == ".." or set(part) & set("/\\:") for part in parts):
        return None
    with suppress(OSError, ValueError):
        if (path := home.parent.joinpath(*parts)).is_file():
            return path
    return None


def _near(battle: Path, link: CampaignLink) -> Iterator[Path]:
    """The file that the battle names, then any other, in case that has been renamed."""
    for folder in (battle.parent.parent, battle.parent):
        with suppress(OSError):
            yield from sorted(folder.glob("*.toml"), key=lambda path: path.name != link.file)


def knows(path: Path, link: CampaignLink) -> bool:
    """Whether a file is the campaign that has a battle's record."""
    try:
        content = files.read_bytes(path)
        value = files.loads(content) if link.id.encode() in content else None
    except FileError:
        return False
    return isinstance(value, Campaign) and value.knows(link.id)


def campaign_of(battle: Path, link: CampaignLink) -> Path | None:
    """The file of a battle's campaign. One that has called the battle off goes by its name."""
    near = list(_near(battle, link))
    named = (path for path in near if path.name == link.file and battle.parent.name == BATTLES)
    return next((path for path in near if knows(path, link)), None) or next(named, None)
