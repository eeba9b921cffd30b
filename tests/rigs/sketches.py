"""Pictures that cost nothing to draw, and can be read back as the scenes that they stand for."""


class Sketcher:
    def __init__(self):
        self._pictures, self._scenes = {}, {}

    def paint(self, scene):
        picture = self._pictures.setdefault(scene, b"\x89PNG%x" % hash(scene))
        self._scenes[picture] = scene
        return picture

    def view_in(self, seen):
        """The view of the hand that a message's picture shows, if it shows one."""
        return getattr(self._scenes.get(seen.picture), "view", None) if seen else None
