"""Line charts as inline SVG."""

from collections.abc import Sequence
from html import escape

import numpy as np

_LEFT, _TOP, _WIDTH, _HEIGHT = 48, 10, 340, 190
_MOST_POINTS = 300

Line = tuple[Sequence[float], Sequence[float]]


def line_chart(title: str, lines: dict[str, Line], axes: tuple[str, str], shares: bool = False) -> str:
    """With `shares`, both axes run from 0 to 1."""
    xs, ys = (np.concatenate([line[axis] for line in lines.values()]) for axis in (0, 1))
    x_ticks = np.linspace(0, 1, 5) if shares else np.unique(np.linspace(1, max(xs.max(), 2), 5).round())
    y_ticks = np.linspace(0, 1 if shares else ys.max() * 1.05 + 1e-9, 5)

    def across(values: Sequence[float] | np.ndarray) -> np.ndarray:
        return np.interp(np.asarray(values), x_ticks[[0, -1]], [_LEFT, _LEFT + _WIDTH]).round(1)

    def down(values: Sequence[float] | np.ndarray) -> np.ndarray:
        return np.interp(np.asarray(values), y_ticks[[0, -1]], [_TOP + _HEIGHT, _TOP]).round(1)

    marks = [
        f'<path class="grid" d="M{_LEFT} {y}h{_WIDTH}"/>'
        f'<text x="{_LEFT - 6}" y="{y + 4}" text-anchor="end">{tick:.2f}</text>'
        for tick, y in zip(y_ticks, down(y_ticks), strict=True)
    ]
    marks += [
        f'<text x="{x}" y="{_TOP + _HEIGHT + 16}" text-anchor="middle">{tick:g}</text>'
        for tick, x in zip(x_ticks, across(x_ticks), strict=True)
    ]
    marks.append(f'<text x="{_LEFT + _WIDTH / 2}" y="{_TOP + _HEIGHT + 34}" text-anchor="middle">{axes[0]}</text>')
    legend = []
    for index, (name, (x_values, y_values)) in enumerate(lines.items()):
        chosen = np.unique(np.linspace(0, len(x_values) - 1, _MOST_POINTS).astype(int))
        points = " ".join(f"{x},{y}" for x, y in zip(across(x_values)[chosen], down(y_values)[chosen], strict=True))
        marks.append(f'<polyline class="series{index % 6}" points="{points}"/>')
        legend.append(f'<span class="key series{index % 6}">{escape(name)}</span>')
    label = escape(f"{title}: {axes[1]} by {axes[0]}")
    svg = f'<svg viewBox="0 0 400 240" role="img" aria-label="{label}">{"".join(marks)}</svg>'
    return f"<figure><figcaption>{label}</figcaption>{svg}{''.join(legend)}</figure>"
