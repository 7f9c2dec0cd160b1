"""The names by which the app's dice know the ships, so that no ship's coming shifts another's."""

from msgspec.structs import replace

from ..rules.battle.secrets import unseen_by_players
from ..rules.battle.state import Battle
from ..rules.dice.luck import Luck


def with_dice_names(luck: Luck, battle: Battle, first: int) -> Luck:
    """With a name for each ship from `first` on, as it joins the battle.

    A craft that is launched is named after its carrier and wing. Other ships in sight are counted
    in turn, and each of the rest is named after its round, hex and design.
    """
    unseen = unseen_by_players(battle)
    names = [luck.dice_name(ship) for ship in range(first)]
    in_sight = sum(name.isdigit() for name in names)
    for ship in battle.ships[first:]:
        if 0 <= ship.carrier < first:
            name = f"{names[ship.carrier]} wing {battle.ships[ship.carrier].launched[-1]}"
        elif ship.id in unseen or ship.out == "removed":
            name = f"{ship.design.outline} {battle.round} {ship.at[0]} {ship.at[1]}"
        else:
            names.append(str(in_sight))
            in_sight += 1
            continue
        names.append(f"{name} #{sum(other.startswith(f'{name} #') for other in names)}")
    return replace(luck, names=() if in_sight == len(names) else tuple(names))
