/**
 * The rules of order, ownership and production. Each reads the account as it stands before an
 * event, and changes nothing in it.
 */
@NullMarked
package dev.aguiwire.stream.internal.rules;

import org.jspecify.annotations.NullMarked;
