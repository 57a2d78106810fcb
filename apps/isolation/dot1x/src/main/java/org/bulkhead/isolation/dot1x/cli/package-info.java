/** The shell commands of 802.1X. */
package org.bulkhead.isolation.dot1x.cli;
