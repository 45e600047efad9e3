"""Results as documents. A rule set's manifest names the module that holds its presenters."""
