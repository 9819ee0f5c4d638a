"""Making a table: a form built from the rule keys."""

import re
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox

from upcard.desktop.play import Play
from upcard.desktop.screens.base import Screen
from upcard.desktop.screens.edges import WORKING, change_words, edge_words, find_edges
from upcard.desktop.widgets import Button, announce, column, frame, label, row, scrolling
from upcard.errors import UpcardError, quoted
from upcard.home import file_stem
from upcard.rules import BUILT_IN_TABLES, Rules, words
from upcard.rules.catalog import all_tables
from upcard.rules.files import save_table, saved_table_files
from upcard.rules.keys import KEYS, Key, Setting

Field = QCheckBox | QComboBox | QLineEdit | QSpinBox
_RESHUFFLE_HINT = "always, a share dealt such as 75%, or a number of cards left"


class Editor(Screen):
    """Starts from any table's rules, checks them as they change, and saves them by name.

    ``edge`` and ``change`` tell the house edge, and how far it is from the starting table's.
    """

    def __init__(self, play: Play) -> None:
        super().__init__("Make your own table")
        self._play = play
        self.rules: Rules | None = None
        self._start = play.game.rules
        self._replacing = False
        self._tables: list[Rules] = []
        self.start_from = QComboBox()
        self.start_from.setAccessibleName("Start from")
        self.start_from.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.start_from.activated.connect(lambda index: self._fill(self._tables[index]))
        self.fields = {name: self._field(key) for name, key in KEYS.items()}
        names = list(KEYS)
        middle = len(names) // 2 - 1
        left, right = self._form(names[:middle]), self._form(names[middle:])
        left.insertRow(0, "Start from", self.start_from)
        halves = row(frame(left, "box"), frame(right, "box"), spacing=10)
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self._summary, self.edge = label(role="muted", wrap=True), label(role="note", wrap=True)
        self.change = label(role="muted", wrap=True)
        self.save = Button("Save and play", self._save, "primary")
        self.body.removeWidget(self.problem)  # it belongs by the button, and mustn't move the form
        footer = row(
            column(self.problem, self._summary, self.edge, self.change, spacing=2),
            self.save,
            spacing=16,
        )
        footer.setStretch(0, 1)
        area = scrolling(frame(column(halves, None)), "Rules")
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.body.addWidget(area, 1)
        self.body.addLayout(footer)
        order = [self.start_from, *self.fields.values(), self.save, self.back]
        for first, second in pairwise(order):
            self.setTabOrder(first, second)

    def enter(self) -> None:
        """Start from the table being played."""
        super().enter()
        rules, tables = self._play.game.rules, all_tables()[0]
        self._tables = [rules, *(each for each in tables if each.settings() != rules.settings())]
        self.start_from.clear()
        self.start_from.addItems([words.title(each) for each in self._tables])
        self._fill(rules)
        self.fields["name"].setFocus(Qt.FocusReason.TabFocusReason)

    def _field(self, key: Key) -> Field:
        field: Field
        if key.kind == "flag":
            field = QCheckBox(key.label)
            field.toggled.connect(self._check)
        elif key.kind == "number":
            field = QSpinBox(minimum=key.low, maximum=key.high)
            field.valueChanged.connect(self._check)
        elif key.choices:
            field = QComboBox()
            for value, meaning in key.choices.items():
                field.addItem(meaning, value)
            field.currentIndexChanged.connect(self._check)
        else:
            field = QLineEdit(maxLength=key.high or 20)
            field.textChanged.connect(self._check)
        field.setAccessibleName(key.label)
        return field

    def _form(self, names: list[str]) -> QFormLayout:
        form = QFormLayout()
        form.setContentsMargins(14, 12, 14, 12)
        form.setSpacing(7)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name in names:
            key, field = KEYS[name], self.fields[name]
            if isinstance(field, QCheckBox):
                form.addRow(field)
            else:
                form.addRow(key.label, field)
            if key.kind == "reshuffle":
                field.setAccessibleDescription(_RESHUFFLE_HINT)
                form.addRow("", label(_RESHUFFLE_HINT, "muted", wrap=True))
        return form

    def _fill(self, rules: Rules) -> None:
        self._start, settings = rules, rules.settings()
        if rules.name in BUILT_IN_TABLES:
            settings |= {"name": "My table", "description": ""}
        for name, field in self.fields.items():
            value = settings[name]
            field.blockSignals(True)
            if isinstance(field, QCheckBox):
                field.setChecked(bool(value))
            elif isinstance(field, QSpinBox):
                field.setValue(int(value))
            elif isinstance(field, QComboBox):
                field.setCurrentIndex(field.findData(value))
            else:
                field.setText(str(value))
            field.blockSignals(False)
        self._check()

    def _check(self) -> None:
        self._replacing = False
        self.save.set_label("Save" if self._play.game.in_round else "Save and play")
        try:
            self.rules = Rules.from_settings(
                {name: _value(field) for name, field in self.fields.items()}
            )
        except UpcardError as error:
            self.rules = None
            self.complain(_in_form_words(str(error)))
        else:
            self.complain("")
            self._summary.setText(f"{words.summary(self.rules)}.")
        self._summary.setVisible(self.rules is not None)
        self.save.setEnabled(self.rules is not None)
        self.edge.setText(WORKING if self.rules else " ")
        self.change.setText(" ")  # an empty line would let the form jump
        if self.rules:
            find_edges(self._play, "editor", [self.rules, self._start], self._show_edge)
        else:
            self._play.background.drop("editor")

    def _show_edge(self, edges: list[float] | str) -> None:
        assert self.rules
        if isinstance(edges, str):
            self.edge.setText(edges)
            return
        self.edge.setText(edge_words(self.rules, edges[0]))
        self.change.setText(change_words(self._start, edges[1], edges[0]))
        if self.edge.text() != self.edge.accessibleDescription():  # not at each letter of the name
            self.edge.setAccessibleDescription(self.edge.text())
            announce(self, f"{self.edge.text()} {self.change.text()}")

    def _save(self) -> None:
        if self.rules is None:
            return
        try:
            if not self._replacing and self.rules.name and _is_taken(self.rules.name):
                self._replacing = True
                self.save.set_label("Replace it")
                self.complain(f"You already have a table named {quoted(self.rules.name)}.")
                return
            save_table(self.rules.settings(), replace=self._replacing)
            if self._play.game.in_round:
                self._play.notify(
                    "Your table is saved. Finish this hand, then choose it in Tables."
                )
            else:
                self._play.change_table(self.rules)
        except UpcardError as error:
            self.complain(str(error))
        else:
            self.closed.emit()


def _is_taken(name: str) -> bool:
    return file_stem(name) in (path.stem for path in saved_table_files())


def _value(field: Field) -> Setting:
    if isinstance(field, QCheckBox):
        return field.isChecked()
    if isinstance(field, QSpinBox):
        return field.value()
    return str(field.currentData()) if isinstance(field, QComboBox) else field.text()


def _in_form_words(message: str) -> str:
    """A message about a rules file, with its keys and values as the form shows them."""

    def meaning(name: str, value: str) -> str:
        return (KEYS[name].choices or {"true": "on", "false": "off"}).get(value, value).lower()

    def setting(found: re.Match[str]) -> str:
        name, joint, value = found.groups()
        if name not in KEYS:
            return found[0]
        return f"{name} {'to' if joint == '=' else joint} “{meaning(name, value)}”"

    message = re.sub(r'(\w+) (=|is) "?(true|false|(?<=")[\w-]+)"?', setting, message)
    keys = "|".join(KEYS)
    return re.sub(
        rf"^(?:{keys})\b|\b(?:{keys})(?= (?:is|to) “| \()",
        lambda key: f"“{KEYS[key[0]].label}”",
        message,
    )
