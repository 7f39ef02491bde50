/**
 * The stages that repair a stream. They work on JSON, since a faulty event may have no record, and
 * {@link dev.aguiwire.conformance.internal.repair.RepairChain} puts them in order.
 */
@NullMarked
package dev.aguiwire.conformance.internal.repair;

import org.jspecify.annotations.NullMarked;
