"""Pictures of the dice and their symbols.

Some dice differ only in colour, so each also has a plus or a minus.
"""

from fracas.core.display import Icon

_HEXAGON = "M12 1 22 6.5v11L12 23 2 17.5v-11z"
_DIAMOND = "M12 .5 22 12 12 23.5 2 12z"
_SQUARE = "M3 3h18v18H3z"
_DISC = "M1 12a11 11 0 1 0 22 0 11 11 0 1 0-22 0z"
_PIP = "M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0z"
_PLUS = "M10.8 8h2.4v2.8H16v2.4h-2.8V16h-2.4v-2.8H8v-2.4h2.8z"
_MINUS = "M8 10.8h8v2.4H8z"
_STAR = "M12 1l3 7.7 8 .5-6.2 5.2 2 8-6.8-4.4-6.8 4.4 2-8L1 9.2l8-.5z"
_SMALL_STAR = "M12 4l2.1 5.4 5.6.3-4.3 3.7 1.4 5.6-4.8-3.1L7.2 19l1.4-5.6-4.3-3.7 5.6-.3z"
_CROSS = "M6 2l6 6 6-6 4 4-6 6 6 6-4 4-6-6-6 6-4-4 6-6-6-6z"
_SMALL_CROSS = "M8.5 6 12 9.5 15.5 6 18 8.5 14.5 12l3.5 3.5-2.5 2.5-3.5-3.5L8.5 18 6 15.5 9.5 12 6 8.5z"

_YELLOW, _GREEN, _BLUE, _WHITE = "#f2c230", "#3fa554", "#8fd0f2", "#ffffff"
_RED, _PURPLE, _BLACK = "#d63a33", "#8450b8", "#1b1b1f"

ICONS = {
    "proficiency": Icon(_HEXAGON + _PLUS, _YELLOW),
    "ability": Icon(_DIAMOND + _PLUS, _GREEN),
    "boost": Icon(_SQUARE + _PLUS, _BLUE),
    "challenge": Icon(_HEXAGON + _MINUS, _RED),
    "difficulty": Icon(_DIAMOND + _MINUS, _PURPLE),
    "setback": Icon(_SQUARE + _MINUS, _BLACK),
    "Force": Icon(_HEXAGON, _WHITE),
    "success": Icon(_STAR, _GREEN),
    "advantage": Icon("M12 3 22 14v7L12 12 2 21v-7z", _BLUE),
    "triumph": Icon(_DISC + _SMALL_STAR, _YELLOW),
    "failure": Icon(_CROSS, _RED),
    "threat": Icon("M12 21 22 10V3L12 12 2 3v7z", _PURPLE),
    "despair": Icon(_DISC + _SMALL_CROSS, _RED),
    "light": Icon(_PIP, _WHITE),
    "dark": Icon(_PIP, _BLACK),
    "blank": Icon(_SQUARE, "none"),
}
