/** The shell commands {@code fwoffload:*}. */
package org.bulkhead.fwoffload.cli;
