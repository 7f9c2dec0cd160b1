"""One folder for each rulebook. Only `rules.registry` names them."""
