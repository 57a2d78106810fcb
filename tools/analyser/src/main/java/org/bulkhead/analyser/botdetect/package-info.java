/** Runs the bot detectors over recorded traffic. */
package org.bulkhead.analyser.botdetect;
