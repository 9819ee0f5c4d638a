"""The controls under the table: chips and Deal between rounds, and actions during one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedLayout, QWidget

from upcard.desktop.art.chips import DENOMINATIONS
from upcard.desktop.play import Play
from upcard.desktop.widgets import Button, ChipButton, frame, label, row
from upcard.money import CENTS, format_money
from upcard.rules import Action, Rules

ACTION_KEYS = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
    Action.INSURE: "I",
    Action.DECLINE: "N",
}
ACTION_NAMES = {action: action.capitalize() for action in Action} | {Action.DECLINE: "No insurance"}

_INSURANCE = {Action.INSURE: "double", Action.DECLINE: "surrender"}  # and the colours they borrow
_CHIPS_SHOWN = 5


class Console(QFrame):
    """Offers only what the player may do now."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self._had_focus: QWidget | None = None
        self.setProperty("role", "bar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.chips = {value: ChipButton(value, play.add_chip) for value in DENOMINATIONS}
        self.clear = Button("Clear", lambda: play.place_bet(0), key="C")
        self.repeat = Button("Repeat", lambda: play.place_bet(play.game.suggested_bet), key="B")
        self.deal = Button("Deal", play.deal, "primary", key="Enter")
        self.fresh = Button("", play.take_fresh_bankroll, "primary", key="Enter")
        self.buttons = {a: action_button(a, partial(play.act, a)) for a in ACTION_KEYS}
        for button in (self.deal, self.fresh):
            button.setProperty("wide", True)
        chips = row(*self.chips.values(), spacing=1)
        self._betting = frame(row(None, chips, self.clear, self.repeat, self.deal, None, margin=8))
        self._acting = frame(row(None, *self.buttons.values(), None, margin=8))
        self._broke = frame(
            row(
                None,
                label("You can't cover the smallest bet."),
                self.fresh,
                None,
                spacing=16,
                margin=8,
            )
        )
        self._rows = QStackedLayout(self)
        for page in (self._betting, self._acting, self._broke):
            self._rows.addWidget(page)
        play.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        play, game = self._play, self._play.game
        if play.busy:
            # Qt would hand the focus of a disabled button to whichever comes next.
            focused = self.window().focusWidget()
            if focused and self.isAncestorOf(focused):
                self._had_focus = focused
                play.table.setFocus()
            # The game is ahead of the picture, so anything read from it would tell the result.
            for each in (self._betting, self._acting, self._broke):
                each.setEnabled(False)
            return
        page: QWidget = (
            self._acting if game.in_round else self._broke if game.broke else self._betting
        )
        if game.in_round:
            self._offer_actions()
        else:
            self._offer_bets()
        page.setEnabled(True)
        self._rows.setCurrentWidget(page)
        if self._had_focus and self._had_focus.isVisible() and play.table.hasFocus():
            self._had_focus.setFocus()
        self._had_focus = None

    def _offer_actions(self) -> None:
        game = self._play.game
        legal = game.round.legal_actions if game.round else ()
        shown = tuple(_INSURANCE) if Action.INSURE in legal else table_actions(game.rules)
        for action, button in self.buttons.items():
            button.setVisible(action in shown)
            button.setEnabled(action in legal)

    def _offer_bets(self) -> None:
        play, game = self._play, self._play.game
        rules = game.rules
        ceiling = min(rules.max_bet, max(game.largest_bet, rules.min_bet, 500))
        shown = [value for value in DENOMINATIONS if value <= ceiling][-_CHIPS_SHOWN:]
        for value, chip in self.chips.items():
            chip.setVisible(rules.betting and value in shown)
            chip.setEnabled(value <= game.largest_bet)
        self.clear.setVisible(rules.betting)
        self.repeat.setVisible(rules.betting)
        self.repeat.setAccessibleName(
            f"Repeat the bet of {format_money(game.suggested_bet * CENTS)}"
        )
        if not rules.betting:
            self.deal.set_label("Play again" if play.table.scene.view else "Deal")
        else:
            self.deal.set_label(
                f"Deal {format_money(play.bet * CENTS)}" if play.bet else "Deal, no bet"
            )
        self.fresh.set_label(f"Take a fresh {format_money(game.fresh_bankroll_cents)}")


def action_button(action: Action, pressed: Callable[[], object]) -> Button:
    """An action's button, in its own colour and with its key."""
    role = _INSURANCE.get(action, action.value)
    button = Button(ACTION_NAMES[action], pressed, role, key=ACTION_KEYS[action])
    button.setProperty("wide" if action in _INSURANCE else "action", True)
    return button


def table_actions(rules: Rules) -> tuple[Action, ...]:
    """The actions that have a button at this table, so that none moves from hand to hand."""
    offered = {
        Action.DOUBLE: rules.double != "none",
        Action.SPLIT: rules.split_hands > 1,
        Action.SURRENDER: rules.surrender != "none",
    }
    return (Action.HIT, Action.STAND, *(action for action in offered if offered[action]))
