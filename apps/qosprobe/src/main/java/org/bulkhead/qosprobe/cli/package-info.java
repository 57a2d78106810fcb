/** The qosprobe:* shell commands. */
package org.bulkhead.qosprobe.cli;
