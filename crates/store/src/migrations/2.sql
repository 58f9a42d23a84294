-- Skills that a player is said not to have, which advice leaves out.
CREATE TABLE lacks (
    fighter TEXT NOT NULL REFERENCES fighters ON DELETE CASCADE,
    skill INTEGER NOT NULL,
    PRIMARY KEY (fighter, skill)
) STRICT;

-- What a ruleset keeps for the guild, such as its bosses.
CREATE TABLE kept (
    rules TEXT NOT NULL, -- JSON
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    owner INTEGER NOT NULL,
    body TEXT NOT NULL, -- JSON
    PRIMARY KEY (rules, key)
) STRICT;

ALTER TABLE settings ADD theme TEXT;
ALTER TABLE settings ADD referees INTEGER; -- a role
ALTER TABLE settings ADD switched_off TEXT NOT NULL DEFAULT '[]'; -- JSON: rules

-- Somebody in it has asked to be forgotten, so it goes once it is over.
ALTER TABLE battles ADD is_unwanted INTEGER NOT NULL DEFAULT 0;
