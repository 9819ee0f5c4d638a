"""Make the pictures in docs/images from the real window: python scripts/screenshot.py."""

import os
import tempfile
from pathlib import Path

from PIL import Image  # comes with Matplotlib
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from upcard import Rules
from upcard.cards import Card, Rank, Suit
from upcard.desktop.app import application
from upcard.desktop.art import paint_card
from upcard.desktop.window import Window
from upcard.game import Game, GameRequest
from upcard.history.store import Store
from upcard.rules import Action

IMAGES = Path(__file__).parent.parent / "docs" / "images"
CARDS = "KH 9D AS 9C  10D 7H 9S QC  8S 6D 8H KC 3D QH 8C JS AD"


def save(image: QImage, name: str) -> None:
    """Write a PNG, dropping the two faintest bits of each colour to keep the file small."""
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    size = (image.width(), image.height())
    picture = Image.frombytes("RGBX", size, bytes(image.constBits())).convert("RGB")
    picture.point(lambda level: level & ~3 | 2).save(IMAGES / name, optimize=True)


def play(window: Window, *actions: Action) -> None:
    """Deal and play, waiting for each step to be shown."""
    for action in (None, *actions):
        window.play.act(action) if action else window.play.deal()
        while window.play.busy:
            QTest.qWait(10)


def courts() -> QImage:
    """A spread of court cards, an ace and the back."""
    faces = [Card(rank, suit) for suit in Suit for rank in (Rank.JACK, Rank.QUEEN, Rank.KING)]
    cards = [*faces[:6], Card.parse("AS"), *faces[6:], None]
    image = QImage(1140, 460, QImage.Format.Format_RGB32)
    image.fill("#14603f")
    with QPainter(image) as painter:
        for i, card in enumerate(cards):
            paint_card(painter, card, QRectF(15 + i % 7 * 160, 14 + i // 7 * 222, 150, 210))
    return image


def main() -> None:
    """Play a few stacked rounds in a throwaway profile, and photograph them."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    with tempfile.TemporaryDirectory() as home:
        os.environ["UPCARD_HOME"] = home
        game = Game(Store(Path(home) / "screenshot.db"), Rules.load("vegas"), seed=1, cards=CARDS)
        window = Window(game)
        window.resize(1340, 790)
        window.show()
        window.play.table.pace = 0
        window.play.place_bet(50)
        play(window)
        play(window, Action.STAND)
        play(window, Action.SPLIT, Action.DOUBLE, Action.SPLIT, Action.STAND)
        save(window.grab().toImage(), "table.png")
        game.close()
        game = GameRequest().open()
        window = Window(game)
        window.resize(1100, 700)
        window.show()
        QTest.qWait(50)
        save(window.grab().toImage(), "picker.png")
        game.close()
    save(courts(), "deck.png")


if __name__ == "__main__":
    main()
