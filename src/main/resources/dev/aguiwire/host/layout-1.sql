-- Layout 1 of the run log. A released layout never changes: a later one is a further file.

CREATE TABLE agui_layout (version integer NOT NULL);
INSERT INTO agui_layout VALUES (1);

CREATE TABLE agui_run (
  number           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  -- An id is any string, of any length, so rows are found by SHA-256 digests.
  thread_key       bytea NOT NULL,
  run_key          bytea NOT NULL,
  -- The UTF-8 JSON array [principal, threadId, runId], for operators.
  ids              bytea NOT NULL,
  -- The conversation that the run began from, as a RunAgentInput. Only a thread's latest run has it.
  start            bytea,
  last_sequence    bigint NOT NULL DEFAULT 0,
  cancel_requested boolean NOT NULL DEFAULT false,
  lease_until      timestamptz NOT NULL,
  ended_at         timestamptz,
  UNIQUE (thread_key, run_key)
);
CREATE INDEX agui_run_by_thread ON agui_run (thread_key, number);
CREATE INDEX agui_run_by_end ON agui_run (ended_at);

CREATE TABLE agui_event (
  run      bigint NOT NULL REFERENCES agui_run ON DELETE CASCADE,
  sequence bigint NOT NULL,
  -- One event, as UTF-8 JSON.
  frame    bytea NOT NULL,
  PRIMARY KEY (run, sequence)
);
