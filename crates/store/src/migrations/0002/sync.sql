-- What is known of the real time. See clock.rs.
ALTER TABLE installation ADD COLUMN clock_read BIGINT;
ALTER TABLE installation ADD COLUMN clock_proven BIGINT;
ALTER TABLE installation ADD COLUMN clock_floor BIGINT;
UPDATE installation
SET clock_read = (SELECT MAX(synced_at) FROM mailboxes), clock_proven = (SELECT MAX(synced_at) FROM mailboxes);

-- When the grant was last set, by the clock of that moment.
ALTER TABLE agents ADD COLUMN granted_at BIGINT;

-- Set from a restore until the next whole sync, during which a changed label teaches nothing.
ALTER TABLE mailboxes ADD COLUMN is_restored BIGINT NOT NULL DEFAULT 0;

-- What the provider said of the folder: `identity` outlasts a rename, and `stamp` changes when mail comes or goes.
ALTER TABLE folders ADD COLUMN identity TEXT;
ALTER TABLE folders ADD COLUMN stamp TEXT;
-- A hidden folder that is no longer listed. It may come back, under any name.
ALTER TABLE folders ADD COLUMN is_missing BIGINT NOT NULL DEFAULT 0;
-- The server shows only its newest mail.
ALTER TABLE folders ADD COLUMN is_cut_off BIGINT NOT NULL DEFAULT 0;

-- A keyed hash of the email's start and size, by which a short read confirms that the key still names it.
ALTER TABLE places ADD COLUMN head BIGINT;

-- 1 if the owner put it back in the inbox, or may have; 2 if they took it out of the trash.
ALTER TABLE emails ADD COLUMN put_back BIGINT NOT NULL DEFAULT 0;
UPDATE emails SET put_back = 1 WHERE gone_at IS NULL AND in_inbox = 1 AND id IN (
    SELECT email_id FROM plan_items JOIN plans ON plans.id = plan_id
    WHERE action <> 'unsubscribe' AND plan_items.state IN ('done', 'restored', 'purged')
);
-- The provider's arrival time while that is ahead of the clock. It becomes the date if the clock catches up.
ALTER TABLE emails ADD COLUMN stated_date BIGINT;
CREATE INDEX emails_ahead ON emails (owner_id, stated_date) WHERE stated_date IS NOT NULL;

-- Keys to read again. With attempts, the email could not be read and is set aside.
CREATE TABLE rereads (
    folder_id BIGINT NOT NULL REFERENCES folders ON DELETE CASCADE,
    key TEXT NOT NULL,
    owner_id BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    PRIMARY KEY (folder_id, key)
);
CREATE INDEX rereads_due ON rereads (folder_id, due_at);
-- Format 1 counted mail programs' own headers in a file's fingerprint, and indexed unreadable mail as blank.
INSERT INTO rereads (folder_id, key, owner_id, attempts, due_at)
SELECT folder_id, places.key, places.owner_id, 0, 0
FROM places JOIN emails ON emails.id = email_id JOIN mailboxes ON mailboxes.id = emails.mailbox_id
WHERE source LIKE '{"kind":"maildir"%' OR source LIKE '{"kind":"mbox"%'
    OR (subject = '' AND sender_address IS NULL AND message_id IS NULL);

-- Why the plan waits, or why it failed.
ALTER TABLE plans ADD COLUMN problem TEXT;
-- The email's category when the plan was drawn up.
ALTER TABLE plan_items ADD COLUMN category_id BIGINT;
UPDATE plan_items SET category_id = (SELECT category_id FROM emails WHERE id = email_id) WHERE state IN ('pending', 'moving');
DROP INDEX plan_items_by_state;
CREATE INDEX plan_items_by_state ON plan_items (plan_id, state, mailbox_id, email_id);
CREATE INDEX plan_items_in_doubt ON plan_items (mailbox_id, plan_id) WHERE state IN ('moving', 'returning');

-- What the owner said of a removed mailbox's emails, until they turn up again. It holds no subject and no sender.
CREATE TABLE kept_choices (
    email_id BIGINT PRIMARY KEY,
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    -- Folded.
    mailbox_name TEXT NOT NULL,
    -- By these the email is known again. They are null for an example that outlived its email.
    id_hash BIGINT,
    date BIGINT,
    size BIGINT,
    done BIGINT NOT NULL,
    put_back BIGINT NOT NULL,
    -- As in `examples`.
    category_id BIGINT REFERENCES categories ON DELETE SET NULL,
    is_correction BIGINT,
    taught_at BIGINT,
    features BYTEA
);
CREATE INDEX kept_choices_by_date ON kept_choices (owner_id, date);
CREATE INDEX kept_choices_by_category ON kept_choices (category_id);
