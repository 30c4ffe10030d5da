"""What the site's templates ask of a game, a work and its sources."""
