"""The commands that raise, equip and look after armies."""
