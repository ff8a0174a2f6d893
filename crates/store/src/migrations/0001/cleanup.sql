
CREATE TABLE senders (
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    address TEXT NOT NULL,
    -- What the owner's habits with this sender came to when its mail was given its clean-up tracks.
    standing BIGINT NOT NULL,
    -- Set when all its mail must be assessed again. It changes each time, so that finishing drops no later reason.
    ticket BIGINT,
    PRIMARY KEY (owner_id, address)
);
CREATE INDEX senders_stale ON senders (owner_id, ticket) WHERE ticket IS NOT NULL;

-- Hashed Message-IDs of threads that the owner wrote in, and of the emails that they replied to.
CREATE TABLE answered_ids (
    mailbox_id BIGINT NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    hash BIGINT NOT NULL,
    owner_id BIGINT NOT NULL,
    is_reply_target BIGINT NOT NULL,
    PRIMARY KEY (hash, is_reply_target, mailbox_id)
);
CREATE INDEX answered_ids_by_mailbox ON answered_ids (mailbox_id);

-- How often the owner undid or rejected a plan that held a sender's mail.
CREATE TABLE sender_verdicts (
    mailbox_id BIGINT NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    address TEXT NOT NULL,
    owner_id BIGINT NOT NULL,
    undone BIGINT NOT NULL,
    rejected BIGINT NOT NULL,
    PRIMARY KEY (mailbox_id, address)
);
CREATE INDEX sender_verdicts_by_owner ON sender_verdicts (owner_id, address);

CREATE TABLE protected_senders (
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    -- An address, or a domain with its subdomains.
    sender TEXT NOT NULL,
    PRIMARY KEY (owner_id, sender)
);

CREATE TABLE plans (
    id BIGINT PRIMARY KEY,
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    agent_id BIGINT,
    made_by TEXT NOT NULL,
    action TEXT NOT NULL,
    state TEXT NOT NULL,
    is_undoing BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    finished_at BIGINT,
    -- These outlive the items.
    count BIGINT NOT NULL DEFAULT 0,
    bytes BIGINT NOT NULL DEFAULT 0,
    progress TEXT NOT NULL
);
CREATE INDEX plans_by_time ON plans (owner_id, created_at, id);
CREATE INDEX plans_running ON plans (owner_id) WHERE state = 'running';

CREATE TABLE plan_items (
    plan_id BIGINT NOT NULL REFERENCES plans ON DELETE CASCADE,
    email_id BIGINT NOT NULL REFERENCES emails ON DELETE CASCADE,
    owner_id BIGINT NOT NULL,
    mailbox_id BIGINT NOT NULL,
    state TEXT NOT NULL,
    was_answered BIGINT NOT NULL,
    -- Noted before each move: the folders' keys, and the keys of identical emails that the target already held.
    origin TEXT,
    destination TEXT,
    twins_before TEXT,
    PRIMARY KEY (plan_id, email_id)
);
CREATE INDEX plan_items_by_state ON plan_items (plan_id, state, mailbox_id);
CREATE INDEX plan_items_by_email ON plan_items (email_id);

CREATE TABLE rules (
    id BIGINT PRIMARY KEY,
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    address TEXT NOT NULL,
    action TEXT NOT NULL,
    state TEXT NOT NULL,
    made_by TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (owner_id, address)
);
