"""From a group of clauses to its orders. Names and ids come out as they were entered."""
