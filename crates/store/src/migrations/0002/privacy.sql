-- What an email says of itself. Sets of private marks are bits, and `found_marks` is null until it has been examined.
ALTER TABLE emails ADD COLUMN found_marks BIGINT;
ALTER TABLE emails ADD COLUMN found_doubtful BIGINT NOT NULL DEFAULT 0;
ALTER TABLE emails ADD COLUMN proof TEXT NOT NULL DEFAULT 'unknown';
-- The categories that the sorter found plausible, if several. See privacy/mod.rs for the form.
ALTER TABLE emails ADD COLUMN found_plausible TEXT NOT NULL DEFAULT '';

-- Whether the sentence encoder has read it: 0 no, 1 it is to, 2 yes. See privacy/encoding.rs.
ALTER TABLE emails ADD COLUMN encoding BIGINT NOT NULL DEFAULT 0;
CREATE INDEX emails_encoded ON emails (owner_id, sender_domain, sender_address, encoding) WHERE encoding = 2;
ALTER TABLE mailboxes ADD COLUMN has_unencoded_mail BIGINT NOT NULL DEFAULT 1;

-- The owner's word on this very email. `is_private` is null until they give it.
ALTER TABLE emails ADD COLUMN is_private BIGINT;
ALTER TABLE emails ADD COLUMN is_trusted BIGINT NOT NULL DEFAULT 0;
ALTER TABLE kept_choices ADD COLUMN is_private BIGINT;
ALTER TABLE kept_choices ADD COLUMN is_trusted BIGINT NOT NULL DEFAULT 0;

-- These follow from the above, its sender and its thread. See privacy/derive.rs.
ALTER TABLE emails ADD COLUMN private_marks BIGINT NOT NULL DEFAULT 0;
-- Its marks, clear or doubtful, and 64 until it has been examined.
ALTER TABLE emails ADD COLUMN withheld BIGINT NOT NULL DEFAULT 64;
ALTER TABLE emails ADD COLUMN plausible TEXT NOT NULL DEFAULT '';
ALTER TABLE emails ADD COLUMN is_cleared BIGINT NOT NULL DEFAULT 0;
-- The safety check's level, while the owner's trust has `level` say otherwise.
ALTER TABLE emails ADD COLUMN overruled_level TEXT;

CREATE INDEX emails_marked ON emails (owner_id, sender_domain) WHERE (found_marks & 7) <> 0;
DROP INDEX emails_by_sender;
CREATE INDEX emails_by_sender ON emails (
    owner_id, sender_domain, sender_address, date, level, is_read, category_id, mailbox_id, kinds, can_unsubscribe,
    withheld, plausible, gone_at
) WHERE gone_at IS NULL;
DROP INDEX emails_by_track;
CREATE INDEX emails_by_track ON emails (
    (-owner_id), track, date, id, level, size, category_id, mailbox_id, withheld, plausible, gone_at
) WHERE track IS NOT NULL AND gone_at IS NULL;

ALTER TABLE track_tallies ADD COLUMN withheld BIGINT NOT NULL DEFAULT 64;
ALTER TABLE track_tallies ADD COLUMN plausible TEXT NOT NULL DEFAULT '';
DROP INDEX track_tallies_key;
CREATE UNIQUE INDEX track_tallies_key ON track_tallies (
    owner_id, COALESCE(track, ''), mailbox_id, COALESCE(category_id, 0), COALESCE(level, ''), withheld, plausible
);
ALTER TABLE day_tallies ADD COLUMN withheld BIGINT NOT NULL DEFAULT 64;
ALTER TABLE day_tallies ADD COLUMN plausible TEXT NOT NULL DEFAULT '';
DROP INDEX day_tallies_key;
CREATE UNIQUE INDEX day_tallies_key ON day_tallies (
    owner_id, date, mailbox_id, COALESCE(category_id, 0), COALESCE(level, ''), withheld, plausible
);
ALTER TABLE sender_tallies ADD COLUMN withheld BIGINT NOT NULL DEFAULT 64;
ALTER TABLE sender_tallies ADD COLUMN plausible TEXT NOT NULL DEFAULT '';
DROP INDEX sender_tallies_key;
CREATE UNIQUE INDEX sender_tallies_key ON sender_tallies (
    owner_id, sender_domain, sender_address, kinds, mailbox_id, COALESCE(category_id, 0), COALESCE(level, ''), withheld,
    plausible
);

-- All stored mail is read again, newest first.
INSERT INTO outbox (email_id, kind, owner_id, mailbox_id, ticket, due_at)
SELECT id, 'check', owner_id, mailbox_id, 0, -ABS(date) FROM emails WHERE 1 = 1
ON CONFLICT (email_id, kind) DO NOTHING;

ALTER TABLE categories ADD COLUMN is_private BIGINT NOT NULL DEFAULT 0;

-- Addresses and domains so much of whose mail is private that the rest takes after it.
CREATE TABLE marked_senders (
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    sender TEXT NOT NULL,
    marks BIGINT NOT NULL,
    doubtful BIGINT NOT NULL,
    PRIMARY KEY (owner_id, sender)
);

-- The owner's word on an address, or on a domain with its subdomains.
CREATE TABLE sender_rules (
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    sender TEXT NOT NULL,
    category_id BIGINT REFERENCES categories ON DELETE SET NULL,
    is_private BIGINT NOT NULL,
    is_cleared BIGINT NOT NULL,
    is_trusted BIGINT NOT NULL,
    PRIMARY KEY (owner_id, sender)
);
CREATE INDEX sender_rules_by_category ON sender_rules (category_id);

-- The senders that an agent had when its owner chose to hold new ones.
CREATE TABLE agent_senders (
    agent_id BIGINT NOT NULL REFERENCES agents ON DELETE CASCADE,
    address TEXT NOT NULL,
    owner_id BIGINT NOT NULL,
    PRIMARY KEY (agent_id, address)
);

-- The first time that an agent received an email. It names the agent in full, since it outlives a revocation.
CREATE TABLE disclosures (
    email_id BIGINT NOT NULL REFERENCES emails ON DELETE CASCADE,
    agent_id BIGINT NOT NULL,
    owner_id BIGINT NOT NULL,
    agent_name TEXT NOT NULL,
    agent_folded TEXT NOT NULL,
    time BIGINT NOT NULL,
    PRIMARY KEY (email_id, agent_id)
);
CREATE INDEX disclosures_by_time ON disclosures (owner_id, time);
