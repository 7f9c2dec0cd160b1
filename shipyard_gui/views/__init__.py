"""Everything on screen. Views draw what a book describes and never ask which book it is."""
