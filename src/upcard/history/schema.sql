-- Format 1 of a player's file. docs/saved-play.md describes it. Money is in cents.

CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL                 -- JSON
);

CREATE TABLE rule_sets (
    id       INTEGER PRIMARY KEY,
    settings TEXT NOT NULL UNIQUE       -- JSON with every key, so no default is relied on
);

CREATE TABLE shoes (
    id     INTEGER PRIMARY KEY,
    cards  TEXT NOT NULL,               -- top first; if it ran out, the shuffled discards follow
    number INTEGER NOT NULL,            -- its place among the shoes of its seed
    seed   TEXT
);

-- One row: where the player sits, as the last finished round left it.
CREATE TABLE seat (
    id          INTEGER PRIMARY KEY CHECK (id = 1),
    revision    INTEGER NOT NULL,       -- goes up with each write, to catch a second writer
    bankroll    INTEGER NOT NULL CHECK (bankroll >= 0),
    rule_set_id INTEGER REFERENCES rule_sets,
    shoe_id     INTEGER REFERENCES shoes,
    position    INTEGER NOT NULL,
    last_bet    INTEGER                 -- dollars
);

CREATE TABLE rounds (
    id          INTEGER PRIMARY KEY,    -- 1, 2, 3 ...; only the last may be unfinished
    played_at   TEXT NOT NULL,          -- ISO 8601, in the player's own time zone
    rule_set_id INTEGER NOT NULL REFERENCES rule_sets,
    shoe_id     INTEGER REFERENCES shoes,
    position    INTEGER NOT NULL,       -- of the round's first card
    bet         INTEGER,                -- dollars; NULL where there is no betting
    actions     TEXT NOT NULL,          -- what the player chose
    bankroll    INTEGER NOT NULL,       -- before the bet
    -- The rest is NULL until the round is finished.
    net         INTEGER,                -- hundredths of a unit where there is no betting
    cards       TEXT,                   -- in dealing order
    script      TEXT,                   -- the actions, plus answers that a lack of money forced
    result      TEXT                    -- JSON, as `replay` prints it
);

CREATE TABLE top_ups (
    after_round INTEGER NOT NULL,
    amount      INTEGER NOT NULL
);

-- What the odds said of each finished round that had cards.
CREATE TABLE reviews (
    round_id       INTEGER PRIMARY KEY REFERENCES rounds,
    expected       REAL NOT NULL,       -- cents; 0 where there is no betting
    variance       REAL NOT NULL,       -- square cents
    natural_chance REAL NOT NULL,       -- of an ace and a ten, from the cards then unseen
    had_natural    INTEGER NOT NULL,
    bust_chance    REAL,                -- NULL unless the dealer had to play the hand out
    dealer_bust    INTEGER
);

-- Every choice that the coach judged.
CREATE TABLE decisions (
    round_id INTEGER NOT NULL REFERENCES rounds,
    step     INTEGER NOT NULL,
    level    TEXT NOT NULL,
    cell     TEXT NOT NULL,             -- such as 'H16 v 10', or 'insurance'
    action   TEXT NOT NULL,
    advised  TEXT NOT NULL,
    cost     REAL NOT NULL,             -- as a share of the bet; 0 unless it was a mistake
    PRIMARY KEY (round_id, step)
) WITHOUT ROWID;

CREATE TABLE flash_cards (
    strategy TEXT NOT NULL,             -- names the chart, so tables that play alike share cards
    card     TEXT NOT NULL,
    streak   INTEGER NOT NULL,
    asked    INTEGER NOT NULL,
    missed   INTEGER NOT NULL,
    asked_at REAL NOT NULL,             -- seconds since 1970
    due_at   REAL NOT NULL,
    PRIMARY KEY (strategy, card)
) WITHOUT ROWID;

CREATE TABLE drills (
    played_at TEXT NOT NULL,
    kind      TEXT NOT NULL,
    correct   INTEGER NOT NULL
);
