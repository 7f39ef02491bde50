/**
 * The run log in PostgreSQL. It keeps no state in a session, so a transaction pooler may serve it.
 */
@NullMarked
package dev.aguiwire.host.internal.log.postgres;

import org.jspecify.annotations.NullMarked;
