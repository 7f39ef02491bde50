package dev.aguiwire.event;

/** Has no instances. Callers cannot name it, so their switches must have a default. */
non-sealed interface LaterRunOutcome extends RunFinishedOutcome {}
