"""`why`: a result taken apart into its dice, its modifiers, and the rules behind them."""
