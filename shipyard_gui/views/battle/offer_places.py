"""Where a menu's offers go. They stay put while only settings change, as the hand is on its way."""

from typing import NamedTuple

from ...rules.battle.menus import Menu, Offer
from ...rules.design.fields import Field


class Places(NamedTuple):
    top: list[Offer]
    usual: list[Offer]
    minor: list[Offer]
    settings: tuple[Field, ...]


def afresh(menu: Menu, primary: Offer | None) -> Places:
    """What Enter does comes first, and what is refused comes last."""
    others = [offer for offer in menu.offers if offer is not primary]
    usual = sorted((o for o in others if not o.minor), key=lambda o: bool(o.refusal))
    return Places(
        [primary] if primary else [], usual, [o for o in others if o.minor], menu.settings
    )


def kept(before: Places, menu: Menu, primary: Offer | None) -> Places:
    """Each offer where it was, and new ones after them. A setting that has gone keeps its line."""
    top, usual = (
        [offer for old in olds if (offer := menu.offer(old.verb))]
        for olds in (before.top, before.usual)
    )
    fresh, placed = afresh(menu, primary), {offer.verb for offer in top + usual}
    new_top, new_usual, minor = (
        [offer for offer in offers if offer.verb not in placed]
        for offers in (fresh.top, fresh.usual, fresh.minor)
    )
    settings, after = list(menu.settings), 0
    for old in before.settings:
        keys = [setting.key for setting in settings]
        if old.key in keys:
            after = keys.index(old.key) + 1
        else:
            settings.insert(after, old)
            after += 1
    if top:
        return Places(top, usual + new_top + new_usual, minor, tuple(settings))
    return Places(new_top, usual + new_usual, minor, tuple(settings))
