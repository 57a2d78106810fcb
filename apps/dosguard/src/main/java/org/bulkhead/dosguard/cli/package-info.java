/** The shell commands {@code dosguard:*}. */
package org.bulkhead.dosguard.cli;
