/**
 * What the adapters for model frameworks share.
 *
 * <p>An application needs only {@link dev.aguiwire.adapter.ModelAgent}, which an adapter returns.
 * The other types are for writing an adapter.
 */
@NullMarked
package dev.aguiwire.adapter;

import org.jspecify.annotations.NullMarked;
