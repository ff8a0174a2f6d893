-- An email's typed facts as JSON, and a bit for each kind among them.
ALTER TABLE emails ADD COLUMN facts TEXT;
ALTER TABLE emails ADD COLUMN fact_kinds BIGINT NOT NULL DEFAULT 0;
-- After this time none of them lies ahead.
ALTER TABLE emails ADD COLUMN facts_until BIGINT;
-- Keyed hashes of the order, booking and tracking numbers in it, eight bytes each.
ALTER TABLE emails ADD COLUMN fact_references BYTEA;
-- A person asks the owner for something.
ALTER TABLE emails ADD COLUMN asks BIGINT NOT NULL DEFAULT 0;
-- A keyed hash of the first Message-ID of its thread.
ALTER TABLE emails ADD COLUMN thread_id BIGINT;

CREATE INDEX emails_with_amounts ON emails ((-owner_id), date, id) WHERE (fact_kinds & 1) <> 0;
CREATE INDEX emails_asking ON emails ((-owner_id), date, id) WHERE asks = 1;
CREATE INDEX emails_upcoming ON emails (owner_id, facts_until) WHERE facts_until IS NOT NULL;

-- The same hashes, by which the other emails about a matter are found.
CREATE TABLE email_references (
    email_id BIGINT NOT NULL REFERENCES emails ON DELETE CASCADE,
    hash BIGINT NOT NULL,
    owner_id BIGINT NOT NULL,
    PRIMARY KEY (email_id, hash)
);
CREATE INDEX email_references_by_hash ON email_references (hash);

-- When the owner last wrote in the thread. Format 1 didn't note it.
ALTER TABLE answered_ids ADD COLUMN written_at BIGINT;

-- The emails in an agent's scope when it last asked for changes. See changes.rs.
CREATE TABLE agent_records (
    email_id BIGINT NOT NULL REFERENCES emails ON DELETE CASCADE,
    agent_id BIGINT NOT NULL REFERENCES agents ON DELETE CASCADE,
    owner_id BIGINT NOT NULL,
    digest BIGINT NOT NULL,
    change_number BIGINT NOT NULL,
    PRIMARY KEY (email_id, agent_id)
);
CREATE INDEX agent_records_by_agent ON agent_records (agent_id);
ALTER TABLE agents ADD COLUMN last_change_number BIGINT NOT NULL DEFAULT 0;
