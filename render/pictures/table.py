"""A hand in play: the public table for a spectator, the private screen for a seat."""

from render.canvas import Canvas, Studio
from render.pictures import private, public
from render.scenes import TableScene


def draw(studio: Studio, scene: TableScene) -> Canvas:
    return public.draw(studio, scene) if scene.view.seat is None else private.draw(studio, scene)
