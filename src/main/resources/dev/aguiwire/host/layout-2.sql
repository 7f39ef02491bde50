-- From layout 1 of the run log to layout 2. Run it as one transaction. It rewrites no rows.

-- Layout 1 kept a thread's conversation whole in its latest run, where it stays until the thread's
-- next run. The new name makes a replica of release 1.0 fail where it would find a thread empty.
ALTER TABLE agui_run RENAME start TO layout_1_start;

ALTER TABLE agui_run
  -- A random number by which a writer knows its own run. Null in runs that release 1.0 started.
  ADD writer         bigint,
  -- Set when another run takes the thread over: the writer may add nothing more.
  ADD fenced         boolean NOT NULL DEFAULT false,
  -- Until when a follower on another replica keeps the run going. Null if it needs no follower.
  ADD followed_until timestamptz;
-- last_sequence is set when a run ends. Until then an append leaves the run's row as it is.

-- The RunAgentInput that a thread's latest run began from. It passes from run to run.
CREATE TABLE agui_conversation (
  id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  run    bigint NOT NULL UNIQUE REFERENCES agui_run ON DELETE CASCADE,
  -- Its messages: the parts numbered firsts[1] to lasts[1], then firsts[2] to lasts[2], and so on.
  firsts bigint[] NOT NULL,
  lasts  bigint[] NOT NULL
);

CREATE TABLE agui_part (
  conversation bigint NOT NULL REFERENCES agui_conversation ON DELETE CASCADE,
  -- Above 0 for a message; below 0 for any other member of the input, as "name":value.
  number       bigint NOT NULL,
  -- The SHA-256 of the content, which is UTF-8 JSON.
  digest       bytea NOT NULL,
  content      bytea NOT NULL,
  PRIMARY KEY (conversation, number)
);

-- The threads that each recent transaction changed, from which replicas wake their followers.
CREATE TABLE agui_change (
  xid     bigint NOT NULL DEFAULT txid_current(),
  -- A random number for the replica.
  origin  bigint NOT NULL,
  -- The first eight bytes of each thread_key.
  threads bigint[] NOT NULL,
  made_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (xid, origin)
);

-- A part may quote the events of one run of its thread, where it would repeat them. A quotation is
-- a zero byte, which JSON never has, and then the run, the sequence, the offset and the length, as
-- big-endian numbers of 8, 8, 4 and 4 bytes. The digest is that of the content written out.
ALTER TABLE agui_part ADD quoted_run bigint REFERENCES agui_run DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX agui_part_by_quoted_run ON agui_part (quoted_run) WHERE quoted_run IS NOT NULL;

UPDATE agui_layout SET version = 2;
