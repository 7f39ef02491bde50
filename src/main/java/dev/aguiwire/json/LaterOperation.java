package dev.aguiwire.json;

/** Has no instances. Callers cannot name it, so their switches must have a default. */
non-sealed interface LaterOperation extends JsonPatchOperation {}
