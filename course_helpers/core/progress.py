"""Signs of life from a call that may be long. They appear after two seconds, and are erased at the end."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
DELAY = 2


def progress(steps: Iterable[T], description: str) -> Iterable[T]:
    """The same steps, counted by a bar."""
    from tqdm import tqdm

    return tqdm(steps, description, delay=DELAY, leave=False)


@contextmanager
def waiting(description: str, long: bool = True) -> Iterator[None]:
    """A clock, for work that has no steps to count. It costs a thread, so only if it may be `long`."""
    if not long:
        yield
        return
    from tqdm import tqdm

    done = threading.Event()

    def tick() -> None:
        while not done.wait(DELAY / 4):
            clock.update(0)

    with tqdm(desc=description, bar_format="{desc}: {elapsed}", delay=DELAY, leave=False) as clock:
        (thread := threading.Thread(target=tick, daemon=True)).start()
        try:
            yield
        finally:
            done.set()
            thread.join()
