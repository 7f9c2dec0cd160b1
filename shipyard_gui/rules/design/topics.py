"""The parts of the designer's form, which every book sorts its fields into."""

HULL, PROTECTION, SENSORS, WEAPONS, MODULES, CREW, QUARTERS = TOPICS = (
    "Hull and drives",
    "Armour and shields",
    "Computer, ECM and sensors",
    "Weapons",
    "Modules",
    "Crew",
    "Spaces and equipment",
)
