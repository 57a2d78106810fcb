/** The shell commands {@code bulkhead:*}. */
package org.bulkhead.ops.cli;
