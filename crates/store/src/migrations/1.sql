-- A key is a name without letter case or Unicode variants. Times are Unix seconds.

CREATE TABLE fighters (
    key TEXT PRIMARY KEY,
    sheet TEXT NOT NULL, -- JSON
    added_by INTEGER NOT NULL,
    author INTEGER NOT NULL,
    pasted_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

-- Buttons carry ids, so AUTOINCREMENT keeps an old one from ever meaning a new row.
CREATE TABLE teams (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    saved_by INTEGER NOT NULL,
    last_match TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE members (
    team INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    fighter TEXT NOT NULL REFERENCES fighters ON DELETE CASCADE,
    cell TEXT NOT NULL, -- JSON: [column, row], or null for the slot's usual cell
    edits TEXT NOT NULL, -- JSON
    PRIMARY KEY (team, slot)
) STRICT;

-- The odds that were given, and how the match then went in the game.
CREATE TABLE predictions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    given_at INTEGER NOT NULL DEFAULT (unixepoch()),
    first TEXT NOT NULL, -- the keys of a side's fighters, in order
    second TEXT NOT NULL,
    titles TEXT NOT NULL, -- JSON
    chance REAL NOT NULL, -- the first side's
    question TEXT, -- JSON, for the buttons under recent odds
    winner INTEGER,
    recorded_by INTEGER
) STRICT;

CREATE INDEX predictions_with_questions ON predictions (id) WHERE question NOTNULL;

-- Private answers, for their Share buttons.
CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user INTEGER NOT NULL,
    made_at INTEGER NOT NULL DEFAULT (unixepoch()),
    post TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE battles (
    id INTEGER PRIMARY KEY,
    opened_at INTEGER NOT NULL DEFAULT (unixepoch()),
    is_open INTEGER NOT NULL,
    headline TEXT NOT NULL, -- JSON
    body BLOB NOT NULL -- gzipped JSON
) STRICT;

CREATE TABLE threads (
    channel INTEGER PRIMARY KEY,
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    parent INTEGER NOT NULL,
    announcement INTEGER NOT NULL,
    last_post INTEGER NOT NULL,
    panel INTEGER,
    is_stalled INTEGER NOT NULL
) STRICT;

-- What has yet to be posted, in order.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
    post TEXT NOT NULL -- JSON
) STRICT;

CREATE INDEX outbox_by_channel ON outbox (channel, id);

-- These two have one row each.
CREATE TABLE counters (battles INTEGER NOT NULL) STRICT;
INSERT INTO counters VALUES (0);
CREATE TABLE settings (paste_channel INTEGER, role INTEGER) STRICT;
INSERT INTO settings DEFAULT VALUES;

-- Each user's last form of each kind, while it has a refusal in it.
CREATE TABLE forms (
    user INTEGER NOT NULL,
    kind TEXT NOT NULL,
    fields TEXT NOT NULL, -- JSON
    PRIMARY KEY (user, kind)
) STRICT;
