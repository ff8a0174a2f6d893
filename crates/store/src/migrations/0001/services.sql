-- Sign-ins at Google and Microsoft.

-- Apart from the mailbox's row, so that renewing a token is no edit of the mailbox and restarts no worker.
CREATE TABLE service_tokens (
    mailbox_id BIGINT PRIMARY KEY REFERENCES mailboxes ON DELETE CASCADE,
    owner_id BIGINT NOT NULL,
    sealed TEXT NOT NULL,
    -- Until then one process is renewing them, and the others wait for it.
    claimed_until BIGINT NOT NULL DEFAULT 0
);

-- A browser that has been sent to the service's sign-in page. Each session has one at most.
CREATE TABLE service_sign_ins (
    session_hash BYTEA PRIMARY KEY,
    owner_id BIGINT NOT NULL REFERENCES owners ON DELETE CASCADE,
    state_hash BYTEA NOT NULL,
    -- The PKCE verifier, and what the sign-in is for.
    sealed TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
