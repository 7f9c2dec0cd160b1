"""Names for the ships, people and places of an encounter."""

from collections.abc import Collection
from random import Random

_LISTS = {
    "enemy": """
        Ash Reavers, Salt Syndicate, Grey Tithe, Ninth Remnant, Hollow Crown, Ember League,
        Rust Compact, Pale Company, Kessary Mutineers, Black Meridian, Orrin's Wreckers,
        Cinder Guard, Free Lances of Oum, Iron Synod, Drift Wolves, Vantage Combine""",
    "leader": """
        Bitter Harvest, Widow's Portion, Final Notice, No Quarter, Old Grudge, Cold Comfort,
        Hard Bargain, Crooked Mile, Debt of Honour, Black Ledger, Iron Promise, Sudden Winter,
        Tyrant's Due, Grave Doubt, Second Warning, Burnt Offering, Long Knife, Ill Tidings,
        Sovereign Remedy, Hungry Season""",
    "escort": """
        Shrike, Hornet, Gaff, Vixen, Cutlass, Thorn, Adder, Harrier, Tack, Lamprey, Stoat, Flense,
        Gannet, Burr, Jackdaw, Nettle, Pike, Scald, Marten, Wasp, Skua, Barb, Ferret, Cinch""",
    "civilian": """
        Fair Measure, Marigold, Slow Dividend, Good Intent, Harvest Home, Plain Dealing,
        Morning Post, Amity, Honest Weight, Safe Conduct, Juniper, Far Cousin""",
    "captain": """
        Captain Ilse Varrow, Commodore Tam Okoro, Captain Dace Merrin, Marshal Yun Sabel,
        Captain Oda Krell, Commander Pell Anand, Captain Rook Teague, Warden Sefa Drummond,
        Captain Bram Quill, Commodore Neve Castellan, Captain Joss Imbry, Commander Ama Thorne""",
    "planet": """
        Corvane, Hesper, Oum, Calder, Brannock, Ysolde, Marrow, Teshet, Vell, Ondine, Karst,
        Lethe Minor, Sorrel, Anvik""",
    "asteroids": """
        Shatter Belt, Miller's Grit, Broken Stair, Gravel Reach, Dead Man's Dice, Tumbledown,
        Knucklebones, Old Workings""",
    "nebula": """
        Widow's Veil, Amber Shoal, Lantern Cloud, Smoke Bank, Violet Deep, Ghost Mantle,
        Slow Fire, Tallow Mist""",
    "station": """
        Halfway House, Pilot's Rest, Beacon Nine, Port Sorrow, Tern Relay, Last Orders,
        Candle Dock, Customs Ring""",
    "gate": "Needle Gate, Far Door, Hesper Jump, Outbound Light, Sill Gate, Mercy Jump",
}


class Names:
    """Deals each name at most once, and none that is `taken`."""

    def __init__(self, random: Random, taken: Collection[str] = ()) -> None:
        self._random, self._taken = random, set(taken)

    def deal(self, kind: str) -> str:
        names = [name.strip() for name in _LISTS[kind].split(",")]
        free, number = [name for name in names if name not in self._taken], 1
        while not free:
            number += 1
            free = [each for name in names if (each := f"{name} {number}") not in self._taken]
        self._taken.add(name := self._random.choice(free))
        return name
