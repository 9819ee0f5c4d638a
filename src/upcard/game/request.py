"""Opening a game, and the ways on when saved play can't be opened."""

from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace

from upcard.errors import SaveError
from upcard.files import file_label
from upcard.game.game import Game
from upcard.history.journal import Journal
from upcard.history.profiles import ProfileLock, profile_path, set_aside
from upcard.history.store import Store
from upcard.rules import Rules


@dataclass(frozen=True)
class GameRequest:
    """What the command line asked for. ``None`` leaves a choice to the saved play."""

    profile: str | None = None
    rules: Rules | None = None
    seed: int | None = None
    cards: str = ""
    coach: str | None = None
    count_check: bool | None = None

    def open(self) -> Game:
        """Open the saved game, or a practice one if there are stacked cards.

        Raises ``CannotOpenError``. ``open_unsaved`` and ``start_afresh`` are then the ways on.
        """
        if self.cards:
            return self.open_unsaved()
        path = profile_path(self.profile)
        with ExitStack() as undo:
            lock = ProfileLock(path)
            undo.callback(lock.release)
            store = Store.to_write(path)
            undo.callback(store.close)
            game = self._game(store, lock)
            undo.pop_all()
        return game

    def open_unsaved(self) -> Game:
        """Open a game with a new bankroll that leaves no trace."""
        store, rules = Store(), self.rules
        # The table and the coach are the player's usual ones, if those can be read.
        with suppress(SaveError), closing(Store.to_read(profile_path(self.profile))) as saved:
            store.save_setting("coach", saved.setting("coach"))
            rules = rules or Journal(saved).seat().rules
        game = replace(self, rules=rules)._game(store, None)
        game.notices.append("This is a practice game: nothing is saved.")
        return game

    def start_afresh(self) -> Game:
        """Keep the file that can't be opened under another name, and start a new one."""
        kept = set_aside(profile_path(self.profile))
        game = self.open()
        game.notices.append(f"Your old saved play is kept as {file_label(kept)}.")
        return game

    def _game(self, store: Store, lock: ProfileLock | None) -> Game:
        game = Game(
            store, self.rules, seed=self.seed, cards=self.cards, profile=self.profile, lock=lock
        )
        if self.coach is not None:
            game.coach.set_level(self.coach)
        if self.count_check is not None:
            game.coach.set_checks_count(self.count_check)
        return game
