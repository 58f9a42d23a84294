-- Everything that a guild keeps. One that was removed stays, so that its copies in battles still have an owner.
CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL, -- JSON
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    camp TEXT NOT NULL, -- JSON
    owner INTEGER NOT NULL,
    added_by INTEGER NOT NULL,
    written_at INTEGER NOT NULL,
    body TEXT NOT NULL, -- JSON
    is_removed INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX items_by_name ON items (key, kind, camp) WHERE NOT is_removed;

-- How an item was before a change. Before the change that made it, it counts as removed.
CREATE TABLE versions (
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    change INTEGER NOT NULL,
    changed_by INTEGER NOT NULL,
    changed_at INTEGER NOT NULL DEFAULT (unixepoch()),
    name TEXT NOT NULL,
    camp TEXT NOT NULL,
    owner INTEGER NOT NULL,
    added_by INTEGER NOT NULL,
    written_at INTEGER NOT NULL,
    body TEXT NOT NULL,
    is_removed INTEGER NOT NULL,
    PRIMARY KEY (item, change)
) STRICT;
CREATE INDEX versions_by_change ON versions (change);

ALTER TABLE lacks RENAME TO old_lacks;
CREATE TABLE lacks (
    fighter INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    skill INTEGER NOT NULL,
    PRIMARY KEY (fighter, skill)
) STRICT;

CREATE TABLE last_matches (
    user INTEGER NOT NULL,
    team INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    body TEXT NOT NULL, -- JSON
    PRIMARY KEY (user, team)
) STRICT;

ALTER TABLE predictions RENAME TO old_predictions;
DROP INDEX predictions_with_questions;
CREATE TABLE predictions (
    id INTEGER PRIMARY KEY,
    given_at INTEGER NOT NULL DEFAULT (unixepoch()),
    asker INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    private_to TEXT NOT NULL, -- JSON: a camp, or null for odds that were posted
    matchup TEXT NOT NULL, -- JSON: both sides' fighters, in an order that does not depend on the question's
    body TEXT NOT NULL, -- JSON
    question TEXT -- JSON, for the buttons under recent odds
) STRICT;
CREATE INDEX predictions_with_questions ON predictions (id) WHERE question NOTNULL;
CREATE INDEX predictions_by_matchup ON predictions (matchup);

-- An id is the time in microseconds, or else one more than the last, so that a restored file gives none out again.
ALTER TABLE counters ADD last_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE counters ADD results INTEGER NOT NULL DEFAULT 0;
UPDATE counters SET last_id = unixepoch() * 1000000, results = (SELECT coalesce(max(id), 0) FROM old_predictions);

ALTER TABLE battles ADD number INTEGER NOT NULL DEFAULT 0;
-- JSON: those who were forgotten while it was under way, or null if nothing waits for its end.
ALTER TABLE battles ADD forgotten TEXT;
-- The only channel in which the battle is listed and told again, if it had something of a camp's in it.
ALTER TABLE battles ADD home INTEGER;
UPDATE battles SET number = id;
CREATE UNIQUE INDEX battles_by_number ON battles (number);

ALTER TABLE settings ADD camps TEXT NOT NULL DEFAULT '[]'; -- JSON

-- The button under kept odds did not say who won its fight, so it now asks for new odds.
UPDATE reports SET post = json_insert(post, '$[#]', json('[]'), '$[#]', '') WHERE json_valid(post) AND post -> '$[0].sides' NOTNULL;

-- Whoever asked for the battle or the replay. It is kept only while the thread counts against their share.
ALTER TABLE threads ADD opened_by INTEGER;
