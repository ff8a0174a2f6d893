
-- What is remembered of revoked agents and their keys.

-- Set if the call was refused because its key or token was `revoked`, `replaced` or `expired`.
ALTER TABLE activity ADD COLUMN dead_key TEXT;

-- Hashes of bearer tokens that no longer work, so that a call with one is recorded under its agent.
CREATE TABLE dead_tokens (
    hash BYTEA PRIMARY KEY,
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    agent_id BIGINT NOT NULL,
    agent_name TEXT NOT NULL,
    cause TEXT NOT NULL,
    ended_at BIGINT NOT NULL
);
CREATE INDEX dead_tokens_by_owner ON dead_tokens (owner_id);

-- The agent that an app last was. The issuer is empty for a client of the built-in OAuth server.
CREATE TABLE revoked_apps (
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    issuer TEXT NOT NULL,
    client_id TEXT NOT NULL,
    agent_id BIGINT NOT NULL,
    agent_name TEXT NOT NULL,
    permissions TEXT NOT NULL,
    ended_at BIGINT NOT NULL,
    PRIMARY KEY (owner_id, issuer, client_id)
);
