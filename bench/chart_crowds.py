"""Crowded player aids: up to four charts abreast, set by Chromium (even seeds) or Typst (odd)."""

from collections.abc import Iterator
from itertools import takewhile
from random import Random

from chart_library import NARROW, PROSE, STEPS, WIDE, Chart
from chart_sheets import FONTS, Sheet

CSS_LOOKS = {
    "open": "",
    "grid": "td,th{border:0.5pt solid}",
    "underlined": "thead{border-bottom:0.7pt solid}",
    "book": "table{border-block:1pt solid} thead{border-bottom:0.5pt solid}",
    "hairlines": "td{border-bottom:0.4pt solid #aaa} th{background:#444;color:white}",
    "zebra": "tbody tr:nth-child(odd){background:#e6e6e6}",
    "boxed": "table{border:1pt solid} th{background:#d8c8a0}",
    "labels": "thead,td.first{background:#cfdcc8} td.first{font-weight:bold}",
    "cells": "table{border-collapse:separate;border-spacing:2pt} td,th{background:#e4e0d0}",
}
TYPST_LOOKS = {
    "open": "stroke: none",
    "grid": "stroke: 0.5pt",
    "underlined": "stroke: (x, y) => if y == HEADS - 1 { (bottom: 0.7pt) }",
    "book": "stroke: (x, y) => if y == 0 or y == HEADS { (top: 0.8pt) }",
    "hairlines": "stroke: (x: none, y: 0.4pt + gray)",
    "zebra": "stroke: none, fill: (x, y) => if calc.odd(y) { luma(230) }",
    "boxed": "stroke: (x, y) => if x > 0 { (left: 0.5pt) }",
    "labels": "stroke: none, fill: (x, y) => if x == 0 or y < HEADS { rgb(207, 220, 200) }",
    "cells": "stroke: 1.5pt + white, fill: rgb(228, 224, 208)",
}

Panel = Chart | str  # a chart, a paragraph, or "" for a numbered list


class CrowdWriter:
    def __init__(self, seed: int) -> None:
        self.random, self.is_typst = Random(seed), seed % 2 == 1
        pick = self.pick = self.random.choice
        self.is_landscape, self.font = pick([True, False]), pick(FONTS[2:])
        self.size, self.gap = pick([7, 8, 8.5]), pick([12, 16, 24])
        self.looks = self.random.sample([*CSS_LOOKS, "open", "underlined"], pick([1, 1, 3]))
        self.heading = pick(["large", "large", "bold", "capitals", "bar", "ruled", "row"])
        self.title_align, self.align = pick(["left", "center"]), pick(["left", "center", "center"])
        self.frame = pick(["", "", "", "", "line", "tint"])
        self.is_stretched, self.padding = pick([True, True, False]), pick([1.5, 2.5, 3.5])
        self.is_stacked = pick([False, False, True])

    def write(self) -> Sheet:
        narrow, wide = self.random.sample(NARROW, 12), self.random.sample(WIDE, 3)
        bands: list[list[list[Panel]]] = []  # each band's columns, and each column's panels
        for _ in range(2 if self.is_landscape else 3):
            shape = self.pick(["nn", "nnn", "wn", "nw", "ntn", "wt", "nnnn", "ww"])
            shape = shape if self.is_landscape else {"nnnn": "nnn", "ww": "w"}.get(shape, shape)
            band: list[list[Panel]] = []
            for kind in shape:
                if kind == "t":
                    band.append([self.pick([*PROSE, ""])])
                elif kind == "w" and wide:
                    band.append([wide.pop()])
                elif narrow:
                    is_pair = self.is_stacked and not bands and len(shape) < 4
                    band.append([narrow.pop() for _ in range(1 + is_pair)])
            bands.append(band)
        sheet = Sheet(typst=self.typst(bands)) if self.is_typst else Sheet(self.html(bands))
        for panel in (panel for band in bands for column in band for panel in column):
            if isinstance(panel, Chart):
                sheet.charts.append((self.title(panel), _expected(panel)))
        return sheet

    def title(self, panel: Panel) -> str:
        title = panel.title if isinstance(panel, Chart) else "Reminders" if panel else "Each Turn"
        return title.upper() if self.heading in ("capitals", "bar") else title

    def html(self, bands: list[list[list[Panel]]]) -> str:
        heading = {
            "large": "font-size:1.3em;color:#722",
            "bar": "background:#234;color:white;padding:2pt 4pt",
            "ruled": "font-size:1.15em;border-bottom:1pt solid",
        }.get(self.heading, "")
        frame = {
            "line": "border:1pt solid;border-radius:5pt;padding:5pt",
            "tint": "background:#f7f1dc;padding:5pt",
        }.get(self.frame, "")
        looks = "".join(f".{name}{{{css}}}" for name, css in CSS_LOOKS.items())
        body = "".join(
            "<section>"
            + "".join(
                f"<div style='flex:{_weight(column)}'>{''.join(map(self.html_panel, column))}</div>"
                for column in band
            )
            + "</section>"
            for band in bands
        )
        return f"""<style>@page{{size:A4 {"landscape" * self.is_landscape};margin:28pt}}
            body{{font:{self.size}pt {self.font};margin:0}} p,ol{{margin:3pt 0}}
            section{{display:flex;gap:{self.gap}pt;break-inside:avoid}}
            article{{margin-bottom:12pt;{frame};
                width:{"auto" if self.is_stretched else "fit-content"}}}
            h2{{font-size:1em;margin:0 0 3pt;text-align:{self.title_align};{heading}}}
            table{{border-collapse:collapse;font:inherit;width:100%}}
            td,th{{padding:{self.padding}pt 5pt;text-align:{self.align}}} small{{font-style:italic}}
            td.long{{text-align:left}} td.first{{white-space:nowrap}}
            {looks}</style><h1>Frontier War</h1>{body}"""

    def html_panel(self, panel: Panel) -> str:
        title = f"<h2>{self.title(panel)}</h2>"
        if not isinstance(panel, Chart):
            text = f"<p>{panel}</p>" if panel else f"<ol><li>{'<li>'.join(STEPS)}</ol>"
            return f"<article>{title}{text}</article>"
        rows = [
            "<tr>"
            + "".join(
                f"<{'th' if y < panel.header_rows else 'td'} rowspan={down} colspan={across} "
                f"class='{'first' * (not x)} {'long' * (len(text) > 24)}'>{text}"
                for x, text, down, across in row
            )
            for y, row in enumerate(_spans(panel))
        ]
        head, body = "".join(rows[: panel.header_rows]), "".join(rows[panel.header_rows :])
        if self.heading == "row":
            title, head = "", f"<tr><th colspan={len(panel.cells[0])}>{self.title(panel)}{head}"
        table = f"<table><thead>{head}<tbody>{body}</table><p><small>{panel.note}</small></p>"
        return f"<article class={self.pick(self.looks)}>{title}{table}</article>"

    def typst(self, bands: list[list[list[Panel]]]) -> str:
        source = (
            f'#set page("a4", flipped: {str(self.is_landscape).lower()}, margin: 28pt)\n'
            f'#set text({self.size}pt, font: "{self.font.removesuffix(" Condensed")}")\n'
            "#align(center, text(16pt)[*Frontier War*])\n"
        )
        for band in bands:
            widths = "".join(f"{_weight(column)}fr," for column in band)
            columns = ",".join(f"[{''.join(map(self.typst_panel, column))}]" for column in band)
            grid = f"grid(columns: ({widths}), gutter: {self.gap}pt, {columns})"
            source += f"#block(breakable: false, below: 14pt, {grid})\n"
        return source

    def typst_panel(self, panel: Panel) -> str:
        words = f'align({self.title_align}, strong("{self.title(panel)}"))'
        title = {
            "large": f"text(1.3em, {words})",
            "bar": f"block(width: 100%, fill: navy, inset: 3pt, text(white, {words}))",
            "ruled": f"block(width: 100%, stroke: (bottom: 1pt), inset: (bottom: 3pt), {words})",
        }.get(self.heading, words)
        frame = {
            "line": "stroke: 1pt, radius: 5pt, inset: 5pt,",
            "tint": "fill: rgb(247, 241, 220), inset: 5pt,",
        }.get(self.frame, "")
        parts = [title, f'par("{panel}")' if panel else f"enum{tuple(STEPS)}".replace("'", '"')]
        if isinstance(panel, Chart):
            count, heads = len(panel.cells[0]), panel.header_rows + (self.heading == "row")
            cells = [f"table.cell(colspan: {count}, {words})"] * (self.heading == "row") + [
                f"table.cell(rowspan: {down}, colspan: {across}, "
                f"{'align: left + horizon,' * (len(text) > 24)} "
                f'{"strong" * (y < panel.header_rows)}("{text}"))'
                for y, row in enumerate(_spans(panel))
                for _, text, down, across in row
            ]
            longest = [max(map(len, column)) for column in zip(*panel.cells, strict=True)]
            widths = [f"{min(n, 30) + 5}fr" if self.is_stretched else "auto" for n in longest]
            look = TYPST_LOOKS[self.pick(self.looks)].replace("HEADS", str(heads))
            table = (
                f"table(columns: ({','.join(widths)}), align: {self.align} + horizon, {look}, "
                f"inset: (x: 5pt, y: {self.padding + 1.5}pt), {','.join(cells)})"
            )
            parts = [title] * (self.heading != "row") + [table]
            parts += [f'text(0.85em, emph("{panel.note}"))'] * bool(panel.note)
        return f"#block({frame} below: 14pt, stack(spacing: 5pt, {','.join(parts)}))"


def _weight(column: list[Panel]) -> int:
    return 2 if column[0] in WIDE else 1


def _spans(chart: Chart) -> Iterator[list[tuple[int, str, int, int]]]:
    """For each row, each cell's column, words, rows and columns."""
    cells = chart.cells
    for y, row in enumerate(cells):
        yield [
            (
                x,
                text,
                1 + len(list(takewhile("^".__eq__, (below[x] for below in cells[y + 1 :])))),
                1 + len(list(takewhile("<".__eq__, row[x + 1 :]))),
            )
            for x, text in enumerate(row)
            if text not in ("<", "^")
        ]


def _expected(chart: Chart) -> list[list[str]]:
    """As a record has them: a column's own heading is in the last row of headings."""
    cells = chart.cells
    if chart.header_rows == 2:
        for x, text in enumerate(cells[1]):
            if text == "^":
                cells[0][x], cells[1][x] = "", cells[0][x]
    return [["" if text in ("<", "^") else text for text in row] for row in cells]
