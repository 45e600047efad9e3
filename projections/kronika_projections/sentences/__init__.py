"""One sentence for each event. A topic's first word names the module that tells it."""
