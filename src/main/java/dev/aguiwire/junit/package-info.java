/** The conformance kit's endpoint scenarios as JUnit 5 tests. */
@NullMarked
package dev.aguiwire.junit;

import org.jspecify.annotations.NullMarked;
