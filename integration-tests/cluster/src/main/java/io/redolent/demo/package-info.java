/** What {@code bin/demo} runs. */
@NullMarked
package io.redolent.demo;

import org.jspecify.annotations.NullMarked;
