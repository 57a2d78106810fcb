/** The Karaf commands. */
package org.bulkhead.sizing.cli;
