"""The players' screen: a starship's bridge, drawn from their copy of the battle alone."""
