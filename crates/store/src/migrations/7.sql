-- The colours that a member has chosen for the pictures that they ask for.
CREATE TABLE member_themes (
    user INTEGER PRIMARY KEY,
    theme TEXT NOT NULL
) STRICT;

-- A chance to react is a panel like any other, and a panel is closed by an edit that holds its story.
UPDATE outbox SET post = json_set(post, '$.extra', json('{"panel":{"chances":false}}'))
    WHERE json_valid(post) AND post ->> 'extra' = 'window';
DELETE FROM outbox WHERE json_valid(post) AND post ->> 'extra' = 'close_panel';
