/** Connect schemas and values for Oracle columns. */
@NullMarked
package io.redolent.connector.column;

import org.jspecify.annotations.NullMarked;
