"""What every rule set is built from: events, commands, dice, rules and names."""
