"""A hand in play: the public table for a spectator, the private screen for a seat."""

from render.canvas import Canvas, Kit
from render.pictures import private, public
from render.scenes import TableScene


def draw(kit: Kit, scene: TableScene) -> Canvas:
    return public.draw(kit, scene) if scene.view.seat is None else private.draw(kit, scene)
