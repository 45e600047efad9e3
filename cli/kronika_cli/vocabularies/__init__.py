"""What Tab offers in each rule set's commands. A parameter's `completes` or metavar names it."""
