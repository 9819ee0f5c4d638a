"""Make the pictures in docs/images from the real window: python scripts/screenshot.py."""

import os
import random
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

from PIL import Image  # comes with Matplotlib
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from upcard import Rules
from upcard.cards import Card, Rank, Suit
from upcard.coach.trainer import Trainer
from upcard.desktop.app import application
from upcard.desktop.art import paint_card
from upcard.desktop.window import Window
from upcard.game import Game, GameRequest
from upcard.history.store import Store
from upcard.rules import Action

IMAGES = Path(__file__).parent.parent / "docs" / "images"
CARDS = "KH 9D AS 9C  10D 7H 9S QC  8S 6D 8H KC 3D QH 8C JS 2D"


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
        settle(window)


def settle(window: Window) -> None:
    """Wait until nothing is moving or being worked out."""
    for _ in range(5):
        time.sleep(0.02)
        QApplication.processEvents()
        while window.play.busy or not window.play.background.idle:
            time.sleep(0.01)
            QApplication.processEvents()


def learner(path: Path) -> Game:
    """A week's play by someone who guesses less each day."""
    rng, now = random.Random(1), [datetime(2025, 3, 2, 20).astimezone()]
    game = Game(Store(path), Rules.load("vegas"), seed=8, clock=lambda: now[0])
    for day in range(7):
        now[0] += timedelta(1)
        for _ in range(60):
            game.deal(10)
            while game.round and game.in_round:
                advice = game.coach.hint()
                second = sorted(advice.ev, key=advice.ev.__getitem__)[-2]
                close = advice.ev[advice.best] - advice.ev[second] < 0.3
                game.act(second if close and rng.random() < 0.6 - 0.085 * day else advice.best)
    return game


def opened(game: Game, width: int, height: int) -> Window:
    """A window on a game, with no animation."""
    window = Window(game)
    window.resize(width, height)
    window.show()
    window.play.table.pace = 0
    settle(window)
    return window


def photograph(window: Window, name: str) -> None:
    """Save the window as it stands."""
    settle(window)
    save(window.grab().toImage(), name)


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
        game.coach.set_level("count")
        window = opened(game, 1340, 790)
        window.play.place_bet(50)
        play(window)
        play(window, Action.STAND)
        play(window, Action.SPLIT, Action.DOUBLE, Action.SPLIT, Action.STAND)
        window.tutor.give_hint()
        photograph(window, "table.png")
        window.close()
        game.close()
        game = GameRequest().open()
        window = opened(game, 1100, 760)
        photograph(window, "picker.png")
        window.close()
        game.close()
        game = learner(Path(home) / "learner.db")
        window = opened(game, 900, 600)
        window.open_screen(window.training)
        settle(window)
        drills = window.training.drills
        drills.begin(Trainer(Store(), game.rules, seed=1).strategy_drill())
        for action in (Action.HIT, Action.HIT, Action.HIT):
            drills.answer(action)
            drills.go.click()
        drills.answer(Action.DOUBLE)
        photograph(window, "trainer.png")
        window.resize(1000, 1040)
        window.open_screen(window.record)
        photograph(window, "progress.png")
        window.close()
        game.close()
    save(courts(), "deck.png")


if __name__ == "__main__":
    main()
