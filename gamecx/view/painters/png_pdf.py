"""Paint a scene with matplotlib."""

import io
import warnings
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from gamecx.core.budget import check_deadline
from gamecx.runtime.files import MARK
from gamecx.view.scenes.palette import PAPER
from gamecx.view.scenes.shapes import Scene, Shape

POINTS_PER_PIXEL = 0.72
MAX_PNG_SIDE = 1500
MIN_LEGIBLE_PIXELS = 4.5
MAX_REAL_LABELS = 1500
_ALIGN = {"start": "left", "middle": "center", "end": "right"}
_CORNER_CODES = [Path.MOVETO, *[Path.LINETO, Path.CURVE4, Path.CURVE4, Path.CURVE4] * 4, Path.CLOSEPOLY]


class _Stoppable(PathCollection):
    """matplotlib cannot be told a deadline, so a scene goes in small batches that look at the clock."""

    def draw(self, renderer: Any) -> None:
        check_deadline()
        super().draw(renderer)


def figure(scene: Scene, smallest_label: float = 0, real_text: bool = False, background: str | None = PAPER) -> Figure:
    """Labels are outlines in one collection with the shapes, unless `real_text`: that costs 1 ms a label."""
    fig = Figure(figsize=(max(1, scene.width) / 100, max(1, scene.height) / 100), facecolor=background or "none")
    downwards = Affine2D().scale(1 / max(1, scene.width), -1 / max(1, scene.height)).translate(0, 1) + fig.transFigure
    waiting: list[tuple[Path, Any, Any, float, Any]] = []

    def flush() -> None:
        check_deadline()
        if waiting:
            paths, fills, strokes, widths, styles = map(list, zip(*waiting, strict=True))
            collection = _Stoppable(
                paths, facecolors=fills, edgecolors=strokes, linewidths=widths, linestyles=styles, joinstyle="round"
            )
            collection.set(snap=False, transform=downwards)
            fig.add_artist(collection)
            waiting.clear()

    for shape in (shape for shape in scene.shapes if shape.opacity and shape.kind != "dock"):
        if len(waiting) > 400:
            flush()
        if shape.kind != "text":
            fill, stroke = ((colour, shape.opacity) if colour else "none" for colour in (shape.fill, shape.stroke))
            dashes = (0, (5 / shape.width, 4 / shape.width)) if shape.dashed else "solid"
            waiting.append((_outline(shape), fill, stroke, shape.width * POINTS_PER_PIXEL, dashes))
        for row, drop in shape.rows() if shape.size >= smallest_label else ():
            if real_text:
                flush()
                style: dict[str, Any] = {
                    "family": "DejaVu Sans",
                    "size": shape.size * POINTS_PER_PIXEL,
                    "color": shape.ink,
                    "zorder": 1,
                }
                style |= {
                    "weight": "bold" if shape.bold else "normal",
                    "ha": _ALIGN[shape.align],
                    "alpha": shape.opacity,
                    "transform": downwards,
                }
                x, y = shape.at[0], shape.at[1] + drop * shape.size
                fig.add_artist(Text(x, y, row, parse_math=False, usetex=False, **style))
            else:
                waiting.append((_lettering(shape, row, drop), (shape.ink, shape.opacity), "none", 0, "solid"))
    flush()
    return fig


def pdf(pages: Iterable[Scene], file: io.BytesIO, background: str | None, inches: float | None) -> None:
    """With embedded TrueType fonts, which journals and LaTeX both accept."""
    from matplotlib.backends.backend_pdf import PdfPages  # slow to import, and a notebook seldom needs it

    with (
        rc_context({"pdf.fonttype": 42}),
        warnings.catch_warnings(action="ignore"),
        PdfPages(file, metadata={"Creator": MARK}) as document,
    ):
        for scene in pages:
            scene = scene.scaled(100 * inches / scene.width) if inches else scene
            real_text = sum(bool(shape.label) for shape in scene.shapes) <= MAX_REAL_LABELS
            document.savefig(figure(scene, 0, real_text, background))


def png(
    scene: Scene, *, zoom: float = 1.5, most: int = MAX_PNG_SIDE, background: str | None = PAPER, quick: bool = False
) -> bytes:
    """With a palette, which makes a third of the size. A `quick` one may miss a flat colour by a level or two."""
    zoom = min(zoom, most / max(scene.width, scene.height))
    raw, small = io.BytesIO(), io.BytesIO()
    scene = replace(scene, width=max(scene.width, 2 / zoom), height=max(scene.height, 2 / zoom))  # never no pixel
    figure(scene, MIN_LEGIBLE_PIXELS / zoom, background=background).savefig(raw, format="tiff", dpi=100 * zoom)
    image, credit = Image.open(raw).convert("RGB" if background else "RGBA"), PngInfo()
    credit.add_text("Software", MARK)
    method = Image.Quantize.FASTOCTREE if quick else Image.Quantize.MEDIANCUT
    image = image.quantize(255, method, dither=Image.Dither.NONE) if background else image
    image.save(small, "png", pnginfo=credit, dpi=(100 * zoom, 100 * zoom))
    return small.getvalue()


def _outline(shape: Shape) -> Path:
    if shape.kind == "circle":
        return Path.circle((shape.at[0], shape.at[1]), shape.at[2])
    if shape.kind == "box":
        return Path(_rounded(*shape.at[2:]) + shape.at[:2], _CORNER_CODES)
    points = np.reshape(shape.at, (-1, 2))
    return Path(points) if shape.kind == "line" else Path([*points, points[0]], closed=True)


@lru_cache(maxsize=256)
def _rounded(width: float, height: float, corner: float) -> np.ndarray:
    x, y, k = width / 2, height / 2, 0.448 * corner  # a cubic curve with these handles is nearly a quarter circle
    half = [(x - corner, -y), (x - k, -y), (x, k - y), (x, corner - y)]
    half += [(x, y - corner), (x, y - k), (x - k, y), (x - corner, y)]
    return np.array([(corner - x, -y), *half, *((-a, -b) for a, b in half), (0, 0)])


def _lettering(shape: Shape, row: str, drop: float) -> Path:
    vertices, codes, width = _glyphs(row, shape.bold)
    left = {"start": 0, "middle": width / 2, "end": width}[shape.align]
    return Path((vertices - (left, drop)) * (shape.size, -shape.size) + shape.at[:2], codes)


@lru_cache(maxsize=8192)
def _glyphs(label: str, bold: bool) -> tuple[np.ndarray, Any, float]:
    """Outlines one em high. `ismath=False` keeps a user's $ and _ as they were typed."""
    font = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal", size=1)
    with warnings.catch_warnings(action="ignore"):  # a glyph that the font lacks is drawn as a box
        vertices, codes = text_to_path.get_text_path(font, label, ismath=False)
        width = text_to_path.get_text_width_height_descent(label, font, ismath=False)[0]
    return np.reshape(vertices, (-1, 2)) / text_to_path.FONT_SCALE, codes, width
