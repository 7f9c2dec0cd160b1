"""What the board shows under a book with no map: a card for each ship, and what is between them."""
