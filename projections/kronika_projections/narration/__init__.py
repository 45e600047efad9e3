"""A sentence for each event. A rule set's manifest names the module that holds its own."""
