/** Keeps the verdicts, quarantines bots, and applies what operators have said. */
@PlainJava
package org.bulkhead.botdetect.response;

import org.bulkhead.runtime.api.PlainJava;
