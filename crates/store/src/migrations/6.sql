-- The fighter that a member has said they are.
CREATE TABLE players (
    user INTEGER PRIMARY KEY,
    fighter INTEGER NOT NULL REFERENCES items ON DELETE CASCADE
) STRICT;

-- What a member is trying with a team, until they save or discard it.
CREATE TABLE team_drafts (
    user INTEGER NOT NULL,
    team INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    body TEXT NOT NULL, -- JSON
    PRIMARY KEY (user, team)
) STRICT;
