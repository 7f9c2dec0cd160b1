"""Ship designs, their classes, and the fields that describe them."""
