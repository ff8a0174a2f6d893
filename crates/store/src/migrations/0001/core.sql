-- One text for SQLite and PostgreSQL. Ids are random, times are Unix milliseconds, and truth values are 0 or 1.

CREATE TABLE installation (
    id TEXT PRIMARY KEY,
    -- A known text sealed under the secret key: set once anything is encrypted, and proof of the right key.
    key_check TEXT,
    key_file TEXT,
    -- The clock's last reading for pruning, and the one before, which it has since moved on from.
    clock_noted BIGINT,
    clock_trusted BIGINT
);

CREATE TABLE owners (
    id BIGINT PRIMARY KEY,
    -- Empty for the person at the machine itself.
    email TEXT NOT NULL UNIQUE,
    safety_check BIGINT NOT NULL DEFAULT 1,
    time_zone TEXT,
    entitled BIGINT NOT NULL DEFAULT 1,
    sealed_feature_key TEXT,
    -- Each takes a new random value with every change, so that any process can tell that its cached copy is old.
    catalog_version BIGINT NOT NULL DEFAULT 0,
    sorter_version BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE mailboxes (
    id BIGINT PRIMARY KEY,
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    name TEXT NOT NULL,
    source TEXT NOT NULL,
    sealed_secret TEXT,
    options TEXT NOT NULL,
    state TEXT NOT NULL,
    scan_complete BIGINT NOT NULL DEFAULT 0,
    -- Changes when the owner edits the mailbox, which restarts its worker.
    edition BIGINT NOT NULL,
    synced_at BIGINT,
    unread_backlog BIGINT NOT NULL DEFAULT 0,
    problem TEXT,
    write_problem TEXT
);
CREATE INDEX mailboxes_by_owner ON mailboxes (owner_id);

CREATE TABLE categories (
    id BIGINT PRIMARY KEY,
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    position BIGINT NOT NULL,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    label TEXT NOT NULL,
    starter TEXT,
    agent_edit TEXT,
    webhook TEXT
);
CREATE INDEX categories_by_owner ON categories (owner_id);

CREATE TABLE views (
    id BIGINT PRIMARY KEY,
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    name TEXT NOT NULL,
    filters TEXT NOT NULL
);
CREATE INDEX views_by_owner ON views (owner_id);

CREATE TABLE folders (
    id BIGINT PRIMARY KEY,
    owner_id BIGINT NOT NULL,
    mailbox_id BIGINT NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    skipped BIGINT NOT NULL,
    -- Its place in the provider's list. Of several with one role, mail is moved to the first.
    rank BIGINT NOT NULL,
    epoch TEXT,
    cursor TEXT,
    -- The category whose mail MailTag files here.
    category_id BIGINT REFERENCES categories ON DELETE SET NULL
);
CREATE INDEX folders_by_mailbox ON folders (mailbox_id);

CREATE TABLE emails (
    id BIGINT PRIMARY KEY,
    owner_id BIGINT NOT NULL,
    mailbox_id BIGINT NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    -- A keyed hash of its bytes, by which it is known again after a move.
    fingerprint BIGINT NOT NULL,
    date BIGINT NOT NULL,
    seen_at BIGINT NOT NULL,
    size BIGINT NOT NULL,
    message_id TEXT,
    subject TEXT NOT NULL,
    sender_name TEXT NOT NULL,
    sender_address TEXT,
    sender_domain TEXT,
    -- The domain's last two labels, which it shares with its subdomains.
    sender_tail TEXT,
    search_text TEXT NOT NULL,
    category_id BIGINT,
    labelled_by TEXT NOT NULL,
    -- MailTag's labels and folders that it has been under. Meeting one of them again is no correction.
    marks TEXT NOT NULL,
    level TEXT,
    score BIGINT,
    agent_score BIGINT,
    reasons TEXT,
    done BIGINT NOT NULL DEFAULT 0,
    -- Clean-up's clues, noted before the text is dropped. The hashes are of Message-IDs in its thread.
    kinds BIGINT NOT NULL,
    ahead_until BIGINT,
    can_unsubscribe BIGINT NOT NULL,
    id_hash BIGINT,
    parent_hash BIGINT,
    root_hash BIGINT,
    -- Clean-up's suggestion, and when to look at it again: at once after a change, or when time alone could alter it.
    track TEXT,
    confidence BIGINT,
    motives TEXT,
    review_at BIGINT,
    -- These follow from its places.
    is_read BIGINT NOT NULL,
    is_answered BIGINT NOT NULL,
    is_starred BIGINT NOT NULL,
    in_inbox BIGINT NOT NULL,
    -- Set while it is in no folder that is shown. The row stays for a while, in case it comes back.
    gone_at BIGINT,
    -- Its places changed, and the columns that follow from them are yet to be worked out.
    stale BIGINT NOT NULL DEFAULT 0
);
-- An index in date order costs a sync little. One in random order costs a page for each email, so there are few.
CREATE UNIQUE INDEX emails_by_date ON emails (owner_id, date, id);
-- A query that names the owner by `-owner_id` can't be given the index above, which SQLite would prefer.
CREATE INDEX emails_by_mailbox ON emails ((-owner_id), mailbox_id, date, id);
CREATE INDEX emails_by_category ON emails ((-owner_id), category_id, date, id);
CREATE INDEX emails_by_domain ON emails ((-owner_id), sender_tail, date, id);
CREATE INDEX emails_flagged ON emails ((-owner_id), level, date, id) WHERE level <> 'safe';
-- These two hold all that a total reads where no tally can give it.
CREATE INDEX emails_by_sender ON emails (
    owner_id, sender_domain, sender_address, date, level, is_read, category_id, mailbox_id, kinds, can_unsubscribe, gone_at
) WHERE gone_at IS NULL;
CREATE INDEX emails_by_track ON emails ((-owner_id), track, date, id, level, size, category_id, mailbox_id, gone_at)
    WHERE track IS NOT NULL AND gone_at IS NULL;
CREATE INDEX emails_to_review ON emails (owner_id, review_at) WHERE review_at IS NOT NULL;
CREATE INDEX emails_by_message_id ON emails (id_hash);
CREATE INDEX replies_by_thread ON emails (root_hash) WHERE parent_hash IS NOT NULL;
CREATE INDEX emails_by_fingerprint ON emails (mailbox_id, fingerprint);
CREATE INDEX emails_stale ON emails (mailbox_id, stale) WHERE stale = 1;
CREATE INDEX emails_gone ON emails (gone_at) WHERE gone_at IS NOT NULL;

CREATE TABLE email_features (
    owner_id BIGINT NOT NULL,
    date BIGINT NOT NULL,
    email_id BIGINT NOT NULL,
    features BYTEA NOT NULL,
    PRIMARY KEY (owner_id, date, email_id),
    FOREIGN KEY (owner_id, date, email_id) REFERENCES emails (owner_id, date, id) ON DELETE CASCADE
);

CREATE TABLE places (
    folder_id BIGINT NOT NULL REFERENCES folders ON DELETE CASCADE,
    key TEXT NOT NULL,
    owner_id BIGINT NOT NULL,
    -- Null for mail that is kept out of the index.
    email_id BIGINT,
    fingerprint BIGINT NOT NULL,
    flags BIGINT NOT NULL,
    labels TEXT NOT NULL,
    PRIMARY KEY (folder_id, key)
);
CREATE INDEX places_by_fingerprint ON places (fingerprint);

-- What the sorter learns from. An example outlives its email, but not its mailbox.
CREATE TABLE examples (
    email_id BIGINT PRIMARY KEY,
    owner_id BIGINT NOT NULL,
    mailbox_id BIGINT NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    category_id BIGINT NOT NULL REFERENCES categories ON DELETE CASCADE,
    is_correction BIGINT NOT NULL,
    taught_at BIGINT NOT NULL,
    features BYTEA NOT NULL
);
CREATE INDEX examples_by_category ON examples (category_id, taught_at);
CREATE INDEX examples_by_mailbox ON examples (mailbox_id);

CREATE TABLE relabellings (
    email_id BIGINT NOT NULL REFERENCES emails ON DELETE CASCADE,
    owner_id BIGINT NOT NULL,
    time BIGINT NOT NULL,
    category TEXT NOT NULL,
    actor TEXT NOT NULL
);
CREATE INDEX relabellings_by_email ON relabellings (email_id);

-- Whom the owner writes to, from their sent mail.
CREATE TABLE correspondents (
    mailbox_id BIGINT NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    address TEXT NOT NULL,
    owner_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (mailbox_id, address)
);
CREATE INDEX correspondents_by_owner ON correspondents (owner_id, address);

-- How many emails name each server in their top Authentication-Results.
CREATE TABLE receiving_servers (
    mailbox_id BIGINT NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    name TEXT NOT NULL,
    owner_id BIGINT NOT NULL,
    emails BIGINT NOT NULL,
    PRIMARY KEY (mailbox_id, name)
);

-- Work that follows from a change, recorded in the change's own transaction.
CREATE TABLE outbox (
    email_id BIGINT NOT NULL REFERENCES emails ON DELETE CASCADE,
    kind TEXT NOT NULL,
    owner_id BIGINT NOT NULL,
    mailbox_id BIGINT NOT NULL,
    -- Whose webhook it is for.
    category_id BIGINT,
    -- Changes when the work is asked for again, so that finishing the earlier request doesn't drop the later.
    ticket BIGINT NOT NULL,
    attempts BIGINT NOT NULL DEFAULT 0,
    due_at BIGINT NOT NULL,
    PRIMARY KEY (email_id, kind)
);
CREATE INDEX outbox_by_mailbox ON outbox (mailbox_id, kind, due_at);
CREATE INDEX outbox_by_kind ON outbox (kind, due_at);

CREATE TABLE agents (
    id BIGINT PRIMARY KEY,
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    permissions TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    last_used BIGINT,
    minute_start BIGINT NOT NULL DEFAULT 0,
    minute_requests BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX agents_by_owner ON agents (owner_id);

-- Hashes of the bearer tokens that /mcp accepts.
CREATE TABLE agent_tokens (
    hash BYTEA PRIMARY KEY,
    owner_id BIGINT NOT NULL,
    agent_id BIGINT NOT NULL REFERENCES agents ON DELETE CASCADE,
    expires_at BIGINT
);
CREATE INDEX agent_tokens_by_agent ON agent_tokens (agent_id);

-- It names the agent in full, since the record outlives a revocation.
CREATE TABLE activity (
    id BIGINT NOT NULL,
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    time BIGINT NOT NULL,
    agent_id BIGINT NOT NULL,
    agent_name TEXT NOT NULL,
    agent_folded TEXT NOT NULL,
    tool TEXT,
    outcome TEXT NOT NULL,
    items BIGINT NOT NULL,
    changed BIGINT NOT NULL
);
CREATE INDEX activity_by_time ON activity (owner_id, time);
CREATE INDEX activity_changes ON activity (agent_id, time) WHERE changed = 1;

-- Which process may do a job on a mailbox.
CREATE TABLE leases (
    mailbox_id BIGINT NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    job TEXT NOT NULL,
    owner_id BIGINT NOT NULL,
    process BIGINT NOT NULL,
    ticket BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (mailbox_id, job)
);
CREATE INDEX leases_by_process ON leases (process);
