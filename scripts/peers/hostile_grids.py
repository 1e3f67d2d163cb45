"""Grids that are built to defeat the sweep: their shortest paths have very many detours."""

from collections.abc import Callable

IsWall = Callable[[int, int], bool]


def serpentine(side: int, width: int) -> IsWall:
    """Upright corridors, joined at the bottom and the top by turns. Each move up is a level of its own."""

    def is_wall(row: int, col: int) -> bool:
        number, place = divmod(col, width + 1)
        in_gap = row >= side - width if number % 2 == 0 else row < width
        return place == width and not in_gap and col < side - 1

    return is_wall


def forked_serpentine(side: int) -> IsWall:
    """A narrow serpentine with an open square at each end, so that it is not one plain corridor."""
    narrow, room = serpentine(side, 1), side // 8
    return lambda row, col: narrow(row, col) and max(row, col) >= room and min(row, col) < side - room


def late_trap(side: int) -> IsWall:
    """Open ground from the goal nearly to the start, so that the sweep looks promising, and then a serpentine."""
    box = side // 4
    inside = serpentine(box, 2)

    def is_wall(row: int, col: int) -> bool:
        if max(row, col) == box:
            return row != box // 2
        return max(row, col) < box and inside(row, col)

    return is_wall


def sealed_start(_side: int) -> IsWall:
    """No way at all, which shows only when every other cell has been reached."""
    return lambda row, col: row + col == 1


HOSTILE_GRIDS: dict[str, Callable[[int], IsWall]] = {
    "serpentine, 1 wide": lambda side: serpentine(side, 1),
    "serpentine, 2 wide": lambda side: serpentine(side, 2),
    "serpentine, 8 wide": lambda side: serpentine(side, 8),
    "serpentine between rooms": forked_serpentine,
    "trap at the start": late_trap,
    "sealed start": sealed_start,
}


def case_text(side: int, is_wall: IsWall) -> str:
    rows = ("".join("01"[is_wall(row, col)] for col in range(side)) for row in range(side))
    return f"{side} {side}\n" + "\n".join(rows) + "\n"
