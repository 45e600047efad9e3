"""From a line to a request: words, shared options, pieces of grammar and the router."""
