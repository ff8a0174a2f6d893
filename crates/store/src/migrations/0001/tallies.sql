-- Running totals of the emails that are shown. Each column is named after the one of `emails` that it groups by or
-- adds up, so that one condition fits both.

CREATE TABLE track_tallies (
    owner_id BIGINT NOT NULL,
    mailbox_id BIGINT NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    category_id BIGINT,
    level TEXT,
    track TEXT,
    emails BIGINT NOT NULL,
    size BIGINT NOT NULL
);
CREATE UNIQUE INDEX track_tallies_key ON track_tallies (
    owner_id, COALESCE(track, ''), mailbox_id, COALESCE(category_id, 0), COALESCE(level, '')
);

CREATE TABLE day_tallies (
    owner_id BIGINT NOT NULL,
    mailbox_id BIGINT NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    category_id BIGINT,
    level TEXT,
    -- The start of a day in UTC.
    date BIGINT NOT NULL,
    emails BIGINT NOT NULL
);
CREATE UNIQUE INDEX day_tallies_key ON day_tallies (
    owner_id, date, mailbox_id, COALESCE(category_id, 0), COALESCE(level, '')
);
CREATE INDEX day_tallies_empty ON day_tallies (emails) WHERE emails = 0;

CREATE TABLE sender_tallies (
    owner_id BIGINT NOT NULL,
    mailbox_id BIGINT NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    category_id BIGINT,
    level TEXT,
    sender_domain TEXT NOT NULL,
    sender_address TEXT NOT NULL,
    -- Only the bit for bulk mail.
    kinds BIGINT NOT NULL,
    emails BIGINT NOT NULL,
    is_read BIGINT NOT NULL,
    is_answered BIGINT NOT NULL,
    is_starred BIGINT NOT NULL,
    can_unsubscribe BIGINT NOT NULL
);
CREATE UNIQUE INDEX sender_tallies_key ON sender_tallies (
    owner_id, sender_domain, sender_address, kinds, mailbox_id, COALESCE(category_id, 0), COALESCE(level, '')
);
CREATE INDEX sender_tallies_empty ON sender_tallies (emails) WHERE emails = 0;
