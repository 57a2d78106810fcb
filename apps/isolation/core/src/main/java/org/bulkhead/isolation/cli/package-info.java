/** The shell commands {@code isolation:*}. */
package org.bulkhead.isolation.cli;
