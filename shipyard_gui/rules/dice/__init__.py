"""Questions for the dice, their exact odds, and the sources that answer them."""
