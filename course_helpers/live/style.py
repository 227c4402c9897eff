"""The style and the scripts that travel with every figure."""

from importlib.resources import files

from ..plots.palette import DARK, LIGHT


def _read(*names: str) -> str:
    return "".join(files(__package__).joinpath(name).read_text(encoding="utf-8") for name in names)


def _variables(colours: dict[str, str]) -> str:
    return ".live-figure{" + "".join(f"--live-{name}:{colour};" for name, colour in colours.items()) + "}"


PICTURE_STYLE = (
    _variables(LIGHT)
    + "".join(f".live-figure .live-{meaning}{{color:var(--live-{meaning})}}" for meaning in LIGHT)
    + _read("picture.css")
)
# How the book, JupyterLab, Colab and VS Code each say that the reader chose a dark theme.
DARK_PAGES = ":is([data-theme=dark],[data-jp-theme-light=false],html[theme=dark],.vscode-dark)"
STYLE = (
    f"{PICTURE_STYLE}@media screen{{{DARK_PAGES} {_variables(DARK)}}}"
    # A saved figure has no theme button, nor has the book without JavaScript: they follow the system.
    f"@media screen and (prefers-color-scheme:dark){{.live-page {_variables(DARK)}"
    f"@media (scripting:none){{{_variables(DARK)}}}}}" + _read("figure.css")
)
PLAYER = _read("replay.js", "holes.js", "player.js", "full_screen.js", "notebook.js")
