"""A board as SVG, for notebooks."""

from collections.abc import Collection

CELL = 40
COLOURS = ("#f4f6fb", "#e0393e", "#1b1e27")


def svg(rows: list[list[int]], marked: Collection[tuple[int, int]], title: str) -> str:
    """The rows come from the top. Columns are numbered from 0, as ints are."""
    width, height = CELL * len(rows[0]), CELL * len(rows)
    parts = [f"<title>{title}</title>", f'<rect width="{width}" height="{height}" rx="8" fill="#5b84d8"/>']
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            centre = f'cx="{CELL * x + CELL // 2}" cy="{CELL * y + CELL // 2}"'
            parts.append(f'<circle {centre} r="16" fill="{COLOURS[cell]}"/>')
            if (y, x) in marked:
                parts.append(f'<circle {centre} r="8" fill="none" stroke="#fff" stroke-width="3"/>')
    style = 'text-anchor="middle" font-family="sans-serif" font-size="13" fill="#808590"'
    parts += (
        f'<text x="{CELL * x + CELL // 2}" y="{height + 16}" {style}>{x}</text>' for x in range(len(rows[0]))
    )
    frame = f'width="{width}" height="{height + 22}" role="img"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{"".join(parts)}</svg>'
