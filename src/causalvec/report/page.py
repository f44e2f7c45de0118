"""report.html. Text is escaped wherever it enters the page, which may load nothing and run only its own script."""

import base64
import hashlib
import json
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import pandas as pd

from causalvec.report.charts import line_chart

_ASSETS = Path(__file__).parent


def table(headings: list[str], rows: Iterable[list[Any]]) -> str:
    def cell(value: Any) -> str:
        if isinstance(value, int | float):
            return f'<td class="number">{value:{"," if isinstance(value, int) else ".3f"}}</td>'
        return f"<td>{escape(value)}</td>"

    rows = list(rows)
    kinds = ['class="number"' * isinstance(value, int | float) for value in (rows[0] if rows else headings)]
    head = "".join(f"<th {kind}>{escape(heading)}</th>" for heading, kind in zip(headings, kinds, strict=True))
    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def loss_charts(losses: dict[str, list[float]]) -> str:
    charts = [
        line_chart(name, {name: (range(1, len(values) + 1), values)}, ("epoch", "loss per pair"))
        for name, values in losses.items()
        if values
    ]
    return "".join(charts) or "<p>This model has no loss to show.</p>"


def evaluation(metrics: pd.DataFrame, curves: pd.DataFrame) -> str:
    if metrics.empty:
        return "<p>No labelled set was named. Set <code>evaluation.sets</code> or <code>evaluation.pairs</code>.</p>"
    charts = [
        line_chart(
            str(task),
            {str(model): (line["recall"].tolist(), line["precision"].tolist()) for model, line in own.groupby("model")},
            ("recall", "precision"),
            shares=True,
        )
        for task, own in curves.groupby("task")
    ]
    whole = metrics[~metrics["task"].str.contains("/")].sort_values(["task", "metric"], kind="stable")
    rows = whole[["task", "metric", "model", "value", "low", "high"]].to_numpy().tolist()
    figures = table(["Task", "Measure", "Model", "Value", "95% from", "to"], rows)
    return f'<div class="columns">{"".join(charts)}</div>{figures}'


def page(language: str, data: dict[str, Any], **sections: str) -> str:
    """`sections` are HTML."""
    script = (_ASSETS / "page.js").read_text(encoding="utf-8")
    return Template((_ASSETS / "page.html").read_text(encoding="utf-8")).substitute(
        sections,
        language=language,
        style=(_ASSETS / "page.css").read_text(encoding="utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
