-- A database as a release with layout 1 left it. Every later release has to open it: never edit it.

CREATE TABLE agui_layout (version integer NOT NULL);
INSERT INTO agui_layout VALUES (1);

CREATE TABLE agui_run (
  number           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  thread_key       bytea NOT NULL,
  run_key          bytea NOT NULL,
  ids              bytea NOT NULL,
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
  frame    bytea NOT NULL,
  PRIMARY KEY (run, sequence)
);

INSERT INTO agui_run (thread_key, run_key, ids, start, last_sequence, lease_until, ended_at) VALUES (
  sha256('["owner","t"]'), sha256('["r1"]'), '["owner","t","r1"]',
  '{"threadId":"t","runId":"r1","messages":[{"id":"u1","role":"user","content":"Hej"}]}',
  6, now(), now());
INSERT INTO agui_event VALUES
  (1, 1, '{"type":"RUN_STARTED","threadId":"t","runId":"r1","protocolVersion":"1.0"}'),
  (1, 2, '{"type":"TEXT_MESSAGE_START","messageId":"m1","role":"assistant"}'),
  (1, 3, convert_to('{"type":"TEXT_MESSAGE_CONTENT","messageId":"m1","delta":"Hallå"}', 'UTF8')),
  (1, 4, '{"type":"TEXT_MESSAGE_END","messageId":"m1"}'),
  (1, 5, '{"type":"STATE_SNAPSHOT","snapshot":{"turn":1}}'),
  (1, 6, '{"type":"RUN_FINISHED","threadId":"t","runId":"r1"}');
