"""What several figures of chapter 4 share."""

from ... import live


def disc_panel(scene: live.Scene, title: str, size: tuple[float, float], reach: float) -> live.Panel:
    """The unit disc, which holds every possible pair of loadings."""
    panel = scene.plane(title, reach, size=size)
    panel.circle(colour="panel", fill=1, width=0)
    panel.circle(colour="muted", width=0.8)
    return panel
