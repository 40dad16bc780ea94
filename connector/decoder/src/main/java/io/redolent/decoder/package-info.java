/** Types that every stage of the decoder shares. */
@NullMarked
package io.redolent.decoder;

import org.jspecify.annotations.NullMarked;
