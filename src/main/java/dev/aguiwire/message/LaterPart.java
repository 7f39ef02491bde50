package dev.aguiwire.message;

/** Has no instances. Callers cannot name it, so their switches must have a default. */
non-sealed interface LaterPart extends ContentPart {}
