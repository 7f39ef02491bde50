/** One description of each record, and the reference binding between records and JSON values. */
@NullMarked
package dev.aguiwire.internal.shape;

import org.jspecify.annotations.NullMarked;
