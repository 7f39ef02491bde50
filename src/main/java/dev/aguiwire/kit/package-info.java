/** What the conformance kit's two commands share: scenarios, results, reports and the baseline. */
@NullMarked
package dev.aguiwire.kit;

import org.jspecify.annotations.NullMarked;
