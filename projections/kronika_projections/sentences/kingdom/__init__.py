from kronika_projections.sentences.kingdom import affairs, land, money

__all__ = ["affairs", "land", "money"]
