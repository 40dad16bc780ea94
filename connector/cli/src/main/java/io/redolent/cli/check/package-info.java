/** Whether logs and a connector's settings will work. */
@NullMarked
package io.redolent.cli.check;

import org.jspecify.annotations.NullMarked;
