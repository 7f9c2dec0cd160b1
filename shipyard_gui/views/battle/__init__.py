"""The battle page: set-up, play, the GM's tools and the players' screen."""
