"""Actions, proficiencies and schools. Each is one record, whose hooks return effects."""
