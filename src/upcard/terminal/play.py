"""The game in a terminal: ask, tell the game, show what happened."""

import textwrap
from collections.abc import Sequence
from contextlib import closing, suppress

from upcard.coach.situation import Level
from upcard.coach.wording import COUNTING, HI_LO_TAGS
from upcard.errors import SaveError, UpcardError
from upcard.events import Event
from upcard.game import CannotOpenError, Game, GameRequest
from upcard.money import CENTS, format_money, parse_bet
from upcard.rules import Action, Rules, words
from upcard.rules.catalog import all_tables
from upcard.terminal.screen import ACTIONS, HELP, Choice, Quit, Screen, open_screen, pick
from upcard.terminal.train import ask_count

HINT = Choice("hint", "c", ("coach",))
TABLES = Choice("tables", "t", ("table",))
COACH = Choice("coach", "c")
YES, NO = Choice("yes", "y", ("deal", "again")), Choice("no", "n")


def play_in_terminal(request: GameRequest, *, plain: bool = False) -> None:
    """Play until the player leaves."""
    with open_screen(plain=plain) as screen, closing(_open(request, screen)) as game:
        player = TerminalGame(game, screen)
        with suppress(Quit, KeyboardInterrupt):
            player.run()
        player.say_goodbye()


def _open(request: GameRequest, screen: Screen) -> Game:
    try:
        return request.open()
    except CannotOpenError as error:
        screen.say(str(error), "bold red")
        choices = [Choice("practice", "p", ("practise",))]
        screen.say("To play now without saving, choose practice.")
        if error.can_start_afresh:
            choices.append(Choice("new", "n"))
            screen.say("To keep that file under another name and start afresh, choose new.")
        try:
            answer = screen.choose("What now?", choices)
        except (Quit, KeyboardInterrupt):
            raise error from None
        return request.start_afresh() if answer == "new" else request.open_unsaved()


class TerminalGame:
    """One sitting at the terminal."""

    def __init__(self, game: Game, screen: Screen) -> None:
        self._game, self._screen = game, screen
        self._rounds = self._net = self._won = 0
        self._shown_rules: Rules | None = None
        self._deals_at_once = True  # where there is no bet to ask for, the first round just starts

    def run(self) -> None:
        """Play round after round. Only ``Quit`` or Ctrl-C ends it."""
        game = self._game
        self._introduce_table()
        for notice in game.notices:
            self._screen.say(notice, "yellow")
        if game.coach.checks_count:
            self._screen.say(f"You will be asked for the running count. {HI_LO_TAGS}", "cyan")
        if game.in_round and game.round:
            self._deals_at_once = False
            self._screen.show_position(game.rules, game.round)
        while True:
            try:
                if game.in_round:
                    self._play_hand()
                else:
                    self._start_round()
            except SaveError as error:
                # The game is as it was, so the question can simply be asked again.
                self._screen.say(str(error), "bold red")
                self._screen.choose("Try again?", [YES], default=YES.word)
            except UpcardError as error:
                self._screen.say(str(error), "red")

    def say_goodbye(self) -> None:
        """Sum up the sitting."""
        game, say = self._game, self._screen.say
        if game.in_round and game.saved:
            say("This hand is saved, and will be waiting for you.")
        elif game.in_round and game.rules.betting:
            say("You leave this hand's bets on the table.")
        if self._rounds:
            net = f", {format_money(self._net, signed=True)} in all" if self._net else ""
            say(f"You won {self._won} of {self._rounds} round{'s' * (self._rounds > 1)}{net}.")
        bankroll = f" Bankroll: {format_money(game.bankroll_cents)}." if game.rules.betting else ""
        say(f"Thanks for playing.{bankroll}")

    def _introduce_table(self) -> None:
        rules = self._game.rules
        if rules is not self._shown_rules:
            self._shown_rules = rules
            self._screen.say(f"Upcard: {words.title(rules)}", "bold green")
            self._screen.say(f"{words.summary(rules)}.")

    def _start_round(self) -> None:
        game, screen = self._game, self._screen
        game.next_round()
        self._introduce_table()
        if game.coach.count_check_due:
            running = ask_count(screen, "What is the running count?", optional=True)
            screen.say(game.coach.check_count(running), "cyan")
        screen.say()
        if game.broke:
            self._offer_fresh_bankroll()
        elif game.rules.betting:
            self._take_bet()
        elif self._deals_at_once:
            self._deals_at_once = False
            self._show(game.deal())
        else:
            self._say_status()
            answer = self._choose("Play again?", [YES, NO, TABLES, COACH, HELP], YES.word)
            if answer == NO.word:
                raise Quit
            if not self._run_command(answer):
                self._show(game.deal())

    def _say_status(self) -> None:
        game = self._game
        parts = [f"Bankroll: {format_money(game.bankroll_cents)}."] if game.rules.betting else []
        if game.rules.cut > 1 and game.round:
            due = ", so a shuffle comes next" if game.shuffle_due else ""
            parts.append(f"{game.cards_left} cards left{due}.")
        if game.coach.shows_count:
            parts.append(f"{game.coach.count}.")
        if parts:
            self._screen.say(" ".join(parts), "yellow")

    def _take_bet(self) -> None:
        game = self._game
        self._say_status()
        smallest, largest, usual = (
            format_money(dollars * CENTS)
            for dollars in (game.rules.min_bet, game.largest_bet, game.suggested_bet)
        )
        question = f"Your bet, {smallest} to {largest} (Enter for {usual}, ? for help, q to quit):"
        answer = self._screen.ask(question, while_waiting=game.coach.warm_up)
        command = pick(answer, [TABLES, COACH, HELP])
        if command:
            self._run_command(command.word)
        else:
            self._show(game.deal(parse_bet(answer) if answer else game.suggested_bet))

    def _offer_fresh_bankroll(self) -> None:
        game = self._game
        self._screen.say(
            f"You have {format_money(game.bankroll_cents)}, and the smallest bet here is "
            f"{format_money(game.rules.min_bet * CENTS)}."
        )
        question = f"Take a fresh bankroll of {format_money(game.fresh_bankroll_cents)}?"
        answer = self._choose(question, [YES, NO, TABLES], YES.word)
        if answer == NO.word:
            raise Quit
        if not self._run_command(answer):
            game.take_fresh_bankroll()

    def _play_hand(self) -> None:
        game = self._game
        view = game.round
        assert view
        choices = [ACTIONS[action] for action in view.legal_actions]
        if game.coach.level is not Level.OFF:
            choices.append(HINT)
        question = "Your move?" if len(view.hands) == 1 else f"Hand {(view.active or 0) + 1}?"
        if Action.INSURE in view.legal_actions:
            price = f" for {format_money(view.insurance_price_cents)}" if game.rules.betting else ""
            question = f"Insurance{price}?"
        answer = self._choose(question, [*choices, HELP])
        if answer == HINT.word:
            self._screen.note(self._hint())
        elif not self._run_command(answer):
            self._show(game.act(answer))

    def _hint(self) -> list[str]:
        game = self._game
        advice = game.coach.hint()
        values = ", ".join(
            f"{action} {game.coach.value_text(ev)}"
            for action, ev in sorted(advice.ev.items(), key=lambda item: -item[1])
        )
        return [f"Coach: {advice.best}. {advice.reason}", f"On average: {values}."]

    def _choose(self, question: str, choices: Sequence[Choice], default: str = "") -> str:
        return self._screen.choose(question, choices, default, self._game.coach.warm_up)

    def _show(self, events: list[Event]) -> None:
        game, view = self._game, events[-1].round
        if view.over:
            self._rounds += 1
            self._won += view.net_cents > 0
            self._net += view.net_cents if game.rules.betting else 0
        notes = [f"Coach: {game.coach.note}"] if game.coach.note else []
        if game.coach.shows_count and not view.over:
            notes.append(f"{game.coach.count}.")
        self._screen.show(game.rules, events, notes)

    def _run_command(self, word: str) -> bool:
        """Do what an answer asks for, if it is not a move in the game."""
        commands = {
            HELP.word: self._help,
            TABLES.word: self._pick_table,
            COACH.word: self._pick_coach,
        }
        if word in commands:
            commands[word]()
        return word in commands

    def _help(self) -> None:
        game = self._game
        kept = " Even in mid-hand, you come back to where you were." if game.saved else ""
        counts = game.coach.shows_count or game.coach.checks_count
        sections = {
            f"How to play {words.title(game.rules)}": words.sentences(game.rules),
            "Keys": [
                "Hit (h) takes a card. Stand (s) keeps your hand, and the dealer plays.",
                "When offered: double (d), split (p), surrender (r), insure (i), decline (n).",
                "In a hand, c asks the coach for a hint.",
                "Between rounds, t changes the table and c changes the coach.",
                f"q quits.{kept} All the money is play money.",
            ],
            **({"Counting": [HI_LO_TAGS, COUNTING]} if counts else {}),
        }
        lines = []
        for heading, sentences in sections.items():
            lines += [(heading, "bold"), *((f"- {sentence}", "") for sentence in sentences)]
        self._screen.page(lines)

    def _pick_table(self) -> None:
        tables, _ = all_tables()
        for number, rules in enumerate(tables, start=1):
            about = textwrap.shorten(rules.description or words.summary(rules), 200)
            self._screen.say(f"{number}. {rules.name}: {about}")
        answer = self._screen.ask("Which table? Its number (Enter to stay):")
        if answer:
            numbered = {str(number): rules for number, rules in enumerate(tables, start=1)}
            self._game.change_table(numbered.get(answer) or Rules.load(answer))
            self._deals_at_once = True

    def _pick_coach(self) -> None:
        coach = self._game.coach
        for level in Level:
            self._screen.say(f"{level}: {level.words}" + " (now)" * (level is coach.level))
        if answer := self._screen.ask("Which coach? (Enter to keep it):"):
            initials = {level[0]: level for level in Level}
            coach.set_level(initials.get(answer.lower(), answer))
        self._screen.say(f"Coach: {coach.level.words}.", "cyan")
        if coach.shows_count:
            self._screen.say(f"{HI_LO_TAGS} {COUNTING}", "cyan")
