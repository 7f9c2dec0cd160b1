"""What the user can do to a document, and background jobs."""
