"""A round of fencing, from the declarations to their consequences."""
