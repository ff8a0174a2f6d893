-- OAuth clients, codes and tokens, and the owner's sessions.

CREATE TABLE owner_passwords (
    owner_id BIGINT PRIMARY KEY REFERENCES owners ON DELETE CASCADE,
    hash TEXT NOT NULL
);

-- Hashes of the owner's sign-in links and sessions.
CREATE TABLE owner_tokens (
    hash BYTEA PRIMARY KEY,
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    kind TEXT NOT NULL,
    -- Until when its holder may choose a password without knowing the present one.
    may_reset_until BIGINT,
    expires_at BIGINT NOT NULL
);
CREATE INDEX owner_tokens_by_owner ON owner_tokens (owner_id);

-- How often something was tried in the period that ends at `ends_at`.
CREATE TABLE throttles (
    name TEXT PRIMARY KEY,
    owner_id BIGINT REFERENCES owners ON DELETE CASCADE,
    attempts BIGINT NOT NULL,
    ends_at BIGINT NOT NULL
);

-- Apps that registered, and copies of apps' metadata documents. They belong to no owner.
CREATE TABLE oauth_clients (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    redirects TEXT NOT NULL,
    -- When a document is to be read again. Null for an app that registered.
    stale_at BIGINT,
    -- Null once an owner has approved it.
    expires_at BIGINT
);

-- Which agent an app is, for one owner.
CREATE TABLE oauth_agents (
    agent_id BIGINT PRIMARY KEY REFERENCES agents ON DELETE CASCADE,
    owner_id BIGINT NOT NULL,
    client_id TEXT NOT NULL,
    UNIQUE (owner_id, client_id)
);

CREATE TABLE oauth_codes (
    hash BYTEA PRIMARY KEY,
    owner_id BIGINT NOT NULL,
    agent_id BIGINT NOT NULL REFERENCES oauth_agents ON DELETE CASCADE,
    redirect TEXT NOT NULL,
    challenge TEXT NOT NULL,
    used BIGINT NOT NULL DEFAULT 0,
    expires_at BIGINT NOT NULL
);
CREATE INDEX oauth_codes_by_agent ON oauth_codes (agent_id);

-- A replaced token stays until it expires, so that a replay is noticed.
CREATE TABLE oauth_refresh_tokens (
    hash BYTEA PRIMARY KEY,
    owner_id BIGINT NOT NULL,
    agent_id BIGINT NOT NULL REFERENCES oauth_agents ON DELETE CASCADE,
    -- Shared by all tokens that descend from one code.
    family BIGINT NOT NULL,
    -- The row of agent_tokens that was issued with it.
    access_hash BYTEA NOT NULL UNIQUE,
    replaced_at BIGINT,
    -- Encrypted under this token itself.
    sealed_successor TEXT,
    expires_at BIGINT NOT NULL
);
CREATE INDEX oauth_refresh_tokens_by_agent ON oauth_refresh_tokens (agent_id, expires_at);
