"""What the board, the panel and the printed pages show."""
