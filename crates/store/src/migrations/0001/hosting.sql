
-- The daemons that are running, among which the mailboxes are shared out.
CREATE TABLE replicas (
    process BIGINT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);

-- Lets a replica tell that any mailbox has changed without reading their rows.
CREATE INDEX mailboxes_watched ON mailboxes (edition) WHERE state <> 'disconnected';

-- Who a user is at an outside issuer.
CREATE TABLE outside_subjects (
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    PRIMARY KEY (issuer, subject),
    UNIQUE (owner_id, issuer)
);

-- Which agent an outside issuer's client is, for one owner.
CREATE TABLE outside_agents (
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    issuer TEXT NOT NULL,
    client_id TEXT NOT NULL,
    -- Null once it is revoked. The row stays, since the client's tokens are still valid.
    agent_id BIGINT REFERENCES agents ON DELETE SET NULL,
    PRIMARY KEY (owner_id, issuer, client_id)
);
CREATE INDEX outside_agents_by_agent ON outside_agents (agent_id);
