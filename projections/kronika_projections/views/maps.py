"""A map is shown in letters."""

from kronika_projections.maps.scene import Scene
from kronika_projections.maps.text_map import draw_text
from kronika_projections.views.presenters import shows

shows(Scene)(draw_text)
