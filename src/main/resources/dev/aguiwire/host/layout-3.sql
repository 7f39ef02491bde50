-- From layout 2 of the run log to layout 3. Run it as one transaction. It rewrites no rows.

-- A part may quote the events of one run of its thread, where it would repeat them. A quotation is
-- a zero byte, which JSON never has, and then the run, the sequence, the offset and the length, as
-- big-endian numbers of 8, 8, 4 and 4 bytes. The digest is that of the content written out.
ALTER TABLE agui_part ADD quoted_run bigint REFERENCES agui_run DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX agui_part_by_quoted_run ON agui_part (quoted_run) WHERE quoted_run IS NOT NULL;

UPDATE agui_layout SET version = 3;
