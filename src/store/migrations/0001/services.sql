-- Sign-ins at Google and Microsoft.

-- Apart from the mailbox's row, so that renewing a token is no edit of the mailbox and restarts no worker.
CREATE TABLE service_tokens (
    mailbox_id BIGINT PRIMARY KEY REFERENCES mailboxes ON DELETE CASCADE,
    owner_id BIGINT NOT NULL,
    sealed TEXT NOT NULL,
    -- Until then one process is renewing them, and the others wait for it.
    claimed_until BIGINT NOT NULL DEFAULT 0
);
