"""The hex board. It draws a scene, and knows nothing of documents or rulebooks."""
