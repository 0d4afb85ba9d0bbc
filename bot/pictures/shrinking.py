"""Making an uploaded picture fit to keep. Decoding takes time and memory, so this is for a worker process.

The main process needs only the limits, so Pillow is imported where it is used.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import TYPE_CHECKING

from rules.core.errors import Refusal
from rules.core.pictures import LARGEST
from rules.language.translate import tr

if TYPE_CHECKING:
    from PIL import Image

PORTRAIT = 400
"""Pixels a side. Discord silently drops a webhook's avatar past about 1 MB or 1,024 pixels."""
HANDOUT = 2_048
"""Pixels a side, enough to read the names on a map."""
LARGEST_UPLOAD = 10 * 2**20
MOST_PIXELS = 50_000_000
_QUALITY = 80


def check_size(size: int) -> None:
    if size > LARGEST_UPLOAD:
        raise Refusal(
            tr("That picture is over the limit of {limit} MiB. Send a smaller one.", limit=LARGEST_UPLOAD // 2**20)
        )


@contextmanager
def _opened(data: bytes, side: int) -> Iterator[Image.Image]:
    """A picture whose header is within the limits. None of its pixels has been decoded yet."""
    from PIL import Image

    check_size(len(data))
    too_large = Refusal(
        tr("That picture is over the limit of {limit} megapixels. Send a smaller one.", limit=MOST_PIXELS // 10**6)
    )
    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF")) as picture:
            # A JPEG can be read at a fraction of its size, and only what is read counts.
            picture.draft("RGB", (side, side))
            if picture.width * picture.height > MOST_PIXELS:
                raise too_large
            yield picture
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal(
            tr("That file is not a PNG, JPEG, WebP or GIF picture, or is cut short. Send one of those.")
        ) from None


def shrunk(data: bytes, side: int) -> bytes:
    """An upright, still WebP that keeps none of the original's details, such as where a photo was taken."""
    from PIL import ImageOps

    with _opened(data, side) as picture:
        ImageOps.exif_transpose(picture, in_place=True)
        # Converting 16 bits of grey to 8 would clip nearly all of them to white.
        deep = picture.mode.startswith("I")
        pixels = picture.convert("I").point(lambda grey: grey / 256) if deep else picture
        upright = pixels.convert("RGBA" if picture.has_transparency_data and not deep else "RGB")
    upright.info.clear()
    while True:
        upright.thumbnail((side, side))
        saved = BytesIO()
        upright.save(saved, "WEBP", quality=_QUALITY, method=2)
        if saved.tell() <= LARGEST:
            return saved.getvalue()
        side = max(upright.size) * 2 // 3


def verified(data: bytes) -> bytes:
    """A picture from an export: as it is, if this bot could have made it, and otherwise shrunk."""
    with _opened(data, HANDOUT) as picture:
        plain = not (picture.info.keys() & {"exif", "xmp", "icc_profile"} or getattr(picture, "is_animated", False))
        if picture.format == "WEBP" and plain and max(picture.size) <= HANDOUT and len(data) <= LARGEST:
            picture.load()
            return data
    return shrunk(data, HANDOUT)
