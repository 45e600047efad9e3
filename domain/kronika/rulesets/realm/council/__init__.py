"""A kingdom's leaders: what each role adds, what its vacancy costs, and changes of office."""
