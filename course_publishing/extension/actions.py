"""The buttons at the top of a page: its notebook, its chapter's slides, and where to run it online."""

from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from sphinx.application import Sphinx

from ..notebooks.export import Notebooks, file_of
from ..repository import Repository
from ..sources import INSTALL, chapter_of, decks_of, settings

# The publishing workflow keeps the notebooks on this branch, and binder/postBuild in this folder.
NOTEBOOKS = "notebooks"


def launch_links(repository: Repository, hubs: dict[str, str], notebook: str) -> dict[str, str]:
    """Where a notebook opens online, by the button's label. Empty until a repository's address is set."""
    address = repository.address
    if not address:
        return {}
    links = {}
    if binder := hubs["binderhub_url"].rstrip("/"):
        source = "/".join(quote(part, safe="") for part in (address, repository.branch))
        links["Run on Binder"] = f"{binder}/v2/git/{source}?" + urlencode(
            {"labpath": f"{NOTEBOOKS}/{notebook}"}
        )
    if hub := hubs["jupyterhub_url"].rstrip("/"):
        opened = f"lab/tree/{address.rpartition('/')[2]}/{notebook}"
        query = urlencode({"repo": address, "branch": NOTEBOOKS, "urlpath": opened})
        links["Run on JupyterHub"] = f"{hub}/hub/user-redirect/git-pull?{query}"
    return links


class Actions:
    def start(self, app: Sphinx) -> None:
        root = Path(app.config.course_root)
        self._repository, self._hubs = Repository.of(root), settings(root)["launch_buttons"]
        # Notebooks refer to every chapter, so a partial build, which may not rely on the others, has none.
        self._notebooks = None if app.config.course_pages else Notebooks(root)

    def offer(self, app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
        context["actions"] = actions = []
        if self._notebooks and page in self._notebooks.pages:
            name = file_of(page)
            self._notebooks.write(page, app.outdir / NOTEBOOKS / name)
            address = context["pathto"](f"{NOTEBOOKS}/{name}", resource=True)
            actions.append({"label": "Notebook", "url": address, "download": name.replace("/", "-")})
            if INSTALL in app.env.found_docs:
                actions.append({"label": "How to run it", "url": context["pathto"](INSTALL)})
            online = launch_links(self._repository, self._hubs, name)
            actions += [{"label": label, "url": url} for label, url in online.items()]
        decks = decks_of(chapter_of(page), app.env.found_docs)
        for number, deck in enumerate(decks, 1):
            label = f"Slides {number}" if len(decks) > 1 else "Slides"
            actions.append({"label": label, "url": context["pathto"](deck)})


def setup(app: Sphinx) -> None:
    actions = Actions()
    app.connect("builder-inited", actions.start)
    app.connect("html-page-context", actions.offer)
