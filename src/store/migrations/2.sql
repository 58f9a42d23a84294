-- Skills that a player is said not to have, which advice leaves out.
CREATE TABLE lacks (
    fighter TEXT NOT NULL REFERENCES fighters ON DELETE CASCADE,
    skill INTEGER NOT NULL,
    PRIMARY KEY (fighter, skill)
) STRICT;
