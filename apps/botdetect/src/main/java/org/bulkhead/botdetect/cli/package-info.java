/** botdetect's shell commands. */
package org.bulkhead.botdetect.cli;
