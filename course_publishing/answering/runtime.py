"""Pyodide and numpy, packed once into scripts that a page may load even from a file, and kept in a cache."""

import base64
import gzip
import io
import json
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from ..cache import cache_folder
from ..sources import is_sheet
from . import downloads
from .parcels import as_script

# The last number changes with the packing, so that neither a build nor a browser reuses an older one.
NAME = f"pyodide-{downloads.PYODIDE}-numpy-{downloads.NUMPY}-1"
FROM_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
NEVER_IMPORTED = re.compile(r"/tests/|^numpy/(f2py|_pyinstaller)/|\.(pyi|pxd|h|c|a)$")
PIECE = 750_000  # bytes; the page shows its progress piece by piece
NOTICE = f"""These scripts hold, compressed and otherwise unchanged except where stated:

Pyodide {downloads.PYODIDE}, under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).
Its source is at https://github.com/pyodide/pyodide. It includes CPython, under the PSF License.

NumPy {downloads.NUMPY}, without its tests, headers, type stubs and build tools.
Its licence follows.

"""


def runtime_for(pages: Iterable[str]) -> str:
    """The runtime's folder, or "" if no page needs it or it cannot be had, which is then said."""
    if not any(is_sheet(page) or page.endswith("/exam") for page in pages):
        return ""
    try:
        return str(cached_runtime())
    except (downloads.Unavailable, OSError) as error:
        print(
            "This book will lack Pyodide and numpy, so its exercises can be marked only in the notebooks.",
            f"  {error}",
            "  Build it again where pip and npm can fetch packages. Everything else is unaffected.",
            sep="\n",
            file=sys.stderr,
        )
        return ""


def cached_runtime() -> Path:
    cache = cache_folder()
    folder = cache / NAME
    if not _is_whole(folder):
        print("Fetching Pyodide and numpy, which mark the exercises in the page (once)...", flush=True)
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            numpy = downloads.fetch_numpy(scratch)
            _pack(downloads.fetch_pyodide(scratch), numpy, scratch / NAME)
            if not _is_whole(folder):  # another build may have finished first
                shutil.rmtree(folder, ignore_errors=True)
                (scratch / NAME).rename(folder)
    return folder


def _is_whole(folder: Path) -> bool:
    pieces = list(folder.glob("*-of-*.js"))
    return bool(pieces) and pieces[0].stem.endswith(f"-of-{len(pieces)}")


def _pack(pyodide: Path, numpy: Path, folder: Path) -> None:
    with tarfile.open(pyodide) as archive:
        files = {name: _member(archive, name) for name in FROM_PYODIDE}
        about = json.loads(_member(archive, "pyodide-lock.json"))["info"]
    files["packages.json"] = json.dumps({"info": about, "packages": {}}).encode()
    files["numpy.whl"] = _slimmed(numpy)
    pieces = []
    for name, content in files.items():
        packed = gzip.compress(content, 6, mtime=0)
        for start in range(0, len(packed), PIECE):
            pieces.append({"file": name, "piece": base64.b64encode(packed[start : start + PIECE]).decode()})
    folder.mkdir()
    for number, piece in enumerate(pieces, 1):
        (folder / f"{number:02}-of-{len(pieces)}.js").write_bytes(as_script(piece))
    with zipfile.ZipFile(numpy) as wheel:
        licence = wheel.read(f"numpy-{downloads.NUMPY}.dist-info/licenses/LICENSE.txt")
    (folder / "NOTICE.txt").write_bytes(NOTICE.encode() + licence)


def _member(archive: tarfile.TarFile, name: str) -> bytes:
    return archive.extractfile(f"package/{name}").read()  # type: ignore[union-attr]


def _slimmed(numpy: Path) -> bytes:
    """The wheel, left uncompressed inside: the browser inflates faster than Python does there."""
    slim = io.BytesIO()
    with zipfile.ZipFile(numpy) as wheel, zipfile.ZipFile(slim, "w") as kept:
        for name in wheel.namelist():
            if not NEVER_IMPORTED.search(name):
                kept.writestr(zipfile.ZipInfo(name), wheel.read(name))
    return slim.getvalue()
