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
    saved_by INTEGER NOT NULL
) STRICT;

CREATE TABLE members (
    team INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    fighter TEXT NOT NULL REFERENCES fighters ON DELETE CASCADE,
    cell TEXT NOT NULL, -- JSON: [column, row], or null for the slot's usual cell
    PRIMARY KEY (team, slot)
) STRICT;

-- The setups behind the buttons under odds.
CREATE TABLE offers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    setup TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE battles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fought_at INTEGER NOT NULL DEFAULT (unixepoch()),
    teams TEXT NOT NULL, -- JSON: the two titles
    outcome TEXT NOT NULL, -- JSON
    record BLOB NOT NULL -- gzipped JSON
) STRICT;

-- What has yet to be posted, in order.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL,
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    post TEXT NOT NULL -- JSON
) STRICT;

CREATE INDEX outbox_by_channel ON outbox (channel, id);

-- Each user's last form, while it has a refusal in it.
CREATE TABLE forms (
    user INTEGER PRIMARY KEY,
    fields TEXT NOT NULL -- JSON
) STRICT;
