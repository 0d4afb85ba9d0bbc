CREATE TABLE campaigns (
    id      INTEGER PRIMARY KEY,
    server  INTEGER NOT NULL,
    game    TEXT NOT NULL,
    counter INTEGER NOT NULL DEFAULT 0,
    moves   INTEGER NOT NULL DEFAULT 0,
    -- The last move that changed what trackers read, and the last that they show. These differ after a crash.
    changed INTEGER NOT NULL DEFAULT 0,
    drawn   INTEGER NOT NULL DEFAULT 0,
    -- When its server removed the bot.
    left_at INTEGER
);
CREATE INDEX campaigns_by_server ON campaigns (server);

CREATE TABLE channels (
    id       INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
);
CREATE INDEX channels_by_campaign ON channels (campaign);

-- The only place that holds Discord user ids.
CREATE TABLE seats (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user     INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    PRIMARY KEY (campaign, user)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user);

CREATE TABLE records (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
);

CREATE TABLE journal (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    counter     INTEGER NOT NULL,
    interaction INTEGER UNIQUE,
    seat        INTEGER NOT NULL,
    -- The channel of the scene in play, and the channel or thread in which the move was made.
    place       INTEGER NOT NULL,
    channel     INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    events      TEXT NOT NULL,
    before      TEXT,
    threw       INTEGER NOT NULL,
    undoable    INTEGER NOT NULL,
    undid       INTEGER,
    -- The command that would make this roll again.
    recipe      TEXT,
    redraws     INTEGER NOT NULL DEFAULT 0,
    undone      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (campaign, number)
);
CREATE INDEX journal_headings ON journal (campaign, number) WHERE instr(events, '["Scene') OR instr(events, '["Session');

-- The journal keeps records as they were only for the 50 moves that undo can reach.
CREATE TRIGGER journal_entry AFTER INSERT ON journal
BEGIN
    UPDATE campaigns
    SET counter = NEW.counter,
        moves = NEW.number,
        left_at = CASE WHEN NEW.interaction IS NULL THEN left_at END,
        changed = CASE WHEN NEW.redraws THEN NEW.number ELSE changed END
    WHERE id = NEW.campaign;
    UPDATE journal SET before = NULL WHERE campaign = NEW.campaign AND number = NEW.number - 50 AND before != '{}';
END;

-- Words that are taken back are not kept.
CREATE TRIGGER journal_undo AFTER INSERT ON journal WHEN NEW.undid IS NOT NULL
BEGIN
    UPDATE journal SET undone = 1, events = CASE WHEN events LIKE '[["Said"%' THEN '[]' ELSE events END
    WHERE campaign = NEW.campaign AND number = NEW.undid;
END;

-- The bot's own messages, so that it can edit them and knows whose card the GM reacts to.
CREATE TABLE messages (
    id        INTEGER PRIMARY KEY,
    campaign  INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel   INTEGER NOT NULL,
    role      TEXT NOT NULL,
    subject   INTEGER NOT NULL,
    character INTEGER,
    digest    TEXT NOT NULL
);
CREATE INDEX messages_by_subject ON messages (campaign, role, subject);

CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
