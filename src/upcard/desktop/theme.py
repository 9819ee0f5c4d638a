"""The window's colours, type and style sheet, for every screen and side-panel page.

A widget picks its look with the ``role`` property: see ``widgets.label`` and ``widgets.Button``.
"""

import re
from functools import lru_cache

from PySide6.QtGui import QColor, QFont, QPalette

NIGHT = "#0d1413"
PANEL = "#15201e"
RAISED = "#21302d"
LINE = "#354743"
TEXT = "#f3efe4"
MUTED = "#a9b8b2"
GOLD = "#e9c46f"
GOOD = "#7fe0a3"
BAD = "#ff9c94"

_SANS = ["Segoe UI", "Helvetica Neue", "Inter", "Noto Sans", "Liberation Sans", "Nimbus Sans"]
_SERIF = ["Palatino Linotype", "Palatino", "P052", "Georgia", "Noto Serif", "DejaVu Serif"]


@lru_cache(maxsize=256)
def font(pixels: int, *, bold: bool = False, serif: bool = False, spacing: float = 0) -> QFont:
    """Type for painting, ``pixels`` high. It is shared, so copy it to change it."""
    made = QFont()
    made.setFamilies(_SERIF if serif else _SANS)
    made.setStyleHint(QFont.StyleHint.Serif if serif else QFont.StyleHint.SansSerif)
    made.setPixelSize(max(1, pixels))
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # it is drawn scaled
    if spacing:
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing)
    return made


def zoom_for(width: int, height: int) -> float:
    """How much to enlarge the controls in a window of this size, in steps of a quarter."""
    return min(3.0, max(1.0, int(4 * min(width / 1200, height / 760)) / 4))


def palette() -> QPalette:
    """Colours for the parts that the style sheet leaves to Qt."""
    made = QPalette(QColor(RAISED), QColor(NIGHT))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), TEXT),
        ((role.Base,), "#3b4e49"),
        ((role.ToolTipBase,), RAISED),
        ((role.Highlight, role.Link, role.Accent), GOLD),
        ((role.HighlightedText,), NIGHT),
        ((role.PlaceholderText,), MUTED),
    ):
        for each in roles:
            made.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        made.setColor(QPalette.ColorGroup.Disabled, each, QColor("#6c7c77"))
    return made


def _sheen(top: str, bottom: str) -> str:
    return f"qlineargradient(x1:0, y1:0, x2:0, y2:1, stop:0 {top}, stop:1 {bottom})"


def _button(role: str, top: str, bottom: str, ink: str = "white") -> str:
    light = QColor(top).lighter(116).name()
    it = f'QPushButton[role="{role}"]'
    return f"""
{it} {{ background: {_sheen(top, bottom)}; color: {ink}; border-color: {light}; }}
{it}:hover {{ background: {_sheen(light, top)}; }}
{it}:pressed {{ background: {bottom}; }}
{it}:focus {{ border: 2px solid white; }}
{it}:disabled {{ background: {PANEL}; color: #6c7c77; border-color: {RAISED}; }}"""


_SERIF_NAMES = ", ".join(f'"{name}"' for name in _SERIF)
_SHEET = f"""
QWidget {{ font-size: 14px; }}
QLabel[role="title"] {{ font-family: {_SERIF_NAMES}, serif; font-size: 26px; font-weight: bold;
    color: {GOLD}; }}
QLabel[role="heading"] {{ font-family: {_SERIF_NAMES}, serif; font-size: 19px;
    font-weight: bold; color: {GOLD}; }}
QLabel[role="caption"] {{ font-size: 11px; font-weight: bold; color: {MUTED}; }}
QLabel[role="muted"] {{ font-size: 13px; color: {MUTED}; }}
QLabel[role="money"] {{ font-size: 20px; font-weight: bold; color: {GOLD}; }}
QLabel[role="good"] {{ color: {GOOD}; }}
QLabel[role="bad"] {{ color: {BAD}; }}
QLabel[role="note"] {{ font-size: 13px; font-weight: bold; color: {GOLD}; }}
QFrame[role="bar"] {{ background: {_sheen("#1a2523", NIGHT)}; }}
QFrame[role="panel"] {{ background: {PANEL}; border-left: 1px solid {LINE}; }}
QFrame[role="box"] {{ background: {PANEL}; border: 1px solid {LINE}; border-radius: 10px; }}
QPushButton {{ background: {_sheen("#2b3d39", RAISED)}; color: {TEXT}; font-weight: bold;
    border: 1px solid {LINE}; border-radius: 8px; padding: 7px 12px; outline: none; }}
QPushButton:hover {{ background: {LINE}; }}
QPushButton:pressed {{ background: {PANEL}; }}
QPushButton:checked {{ color: {GOLD}; border-color: {GOLD}; }}
QPushButton:focus {{ border: 2px solid white; }}
QPushButton:disabled {{ background: {PANEL}; color: #6c7c77; border-color: {RAISED}; }}
QPushButton[role="quiet"], QPushButton[role="tab"] {{ background: transparent; font-size: 13px;
    border-color: transparent; padding: 7px 6px; }}
QPushButton[role="quiet"]:hover, QPushButton[role="tab"]:hover {{ background: {RAISED}; }}
QPushButton[role="quiet"]:focus, QPushButton[role="tab"]:focus {{ border-color: white; }}
QPushButton[role="tab"] {{ border-radius: 0; border-bottom: 3px solid {RAISED}; padding: 8px 2px; }}
QPushButton[role="tab"]:checked {{ border-bottom: 3px solid {GOLD}; }}
QPushButton[role="choice"] {{ font-size: 13px; padding: 5px 2px; border-radius: 6px; }}
QPushButton[role="choice"]:checked {{ background: {GOLD}; color: #231804; }}
QPushButton[role="small"] {{ font-size: 13px; padding: 6px 10px; }}
QFrame[role="strip"] {{ background: {PANEL}; border-top: 1px solid {LINE}; min-height: 51px;
    max-height: 51px; }}
QLineEdit[role="number"] {{ font-size: 18px; font-weight: bold; max-width: 76px; }}
QLabel[count="true"] {{ min-width: 80px; }}
QLabel[role="figure"] {{ font-size: 26px; font-weight: bold; }}
QPushButton[keyed="true"] {{ font-size: 16px; padding: 8px 8px 22px 8px; min-width: 62px; }}
QPushButton[wide="true"] {{ min-width: 112px; }}
QPushButton[action="true"] {{ min-width: 90px; }}
QPushButton[role="chip"] {{ min-width: 54px; min-height: 58px; padding: 0; border: none; }}
QFrame[role="sheet"] {{ max-width: 1120px; }}
QFrame[role="banner"] {{ min-height: 66px; }}
QPushButton[role="tile"] {{ background: {PANEL}; border-radius: 10px; padding: 0; }}
QPushButton[role="tile"]:hover {{ background: {RAISED}; border-color: {GOLD}; }}
QPushButton[role="tile"]:focus {{ background: {RAISED}; border: 2px solid {GOLD}; }}
{_button("primary", "#f1d083", "#c8962f", "#231804")}
{_button("hit", "#23874f", "#145c34")}
{_button("stand", "#b93540", "#831c27")}
{_button("double", "#2f6fb8", "#1d4880")}
{_button("split", "#7a52b8", "#503382")}
{_button("surrender", "#5d6b70", "#3b464a")}
QLineEdit {{ background: {LINE}; border: 1px solid {LINE}; border-radius: 5px; padding: 4px; }}
QLineEdit:focus {{ border-color: {GOLD}; }}
QComboBox, QSpinBox {{ min-height: 26px; }}
QCheckBox {{ spacing: 8px; }}
QCheckBox::indicator {{ width: 17px; height: 17px; }}
QScrollArea, QTextEdit {{ background: transparent; border: none; }}
QScrollArea > QWidget > QWidget {{ background: transparent; }}
QScrollBar:vertical {{ background: transparent; width: 10px; }}
QScrollBar::handle:vertical {{ background: {LINE}; border-radius: 4px; min-height: 30px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QFileDialog QToolButton {{ background: {MUTED}; border-radius: 4px; padding: 3px; }}
QToolTip {{ background: {RAISED}; color: {TEXT}; border: 1px solid {LINE}; padding: 4px; }}
"""


def style_sheet(zoom: float = 1) -> str:
    """The style sheet, with every length multiplied by ``zoom``."""
    return re.sub(r"(\d+)px", lambda size: f"{round(int(size[1]) * zoom)}px", _SHEET)
