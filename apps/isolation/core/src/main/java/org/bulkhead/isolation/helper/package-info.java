/** Reads FTP, TFTP, SIP and DNS on their way, and allows the connections that they announce. */
@PlainJava
package org.bulkhead.isolation.helper;

import org.bulkhead.runtime.api.PlainJava;
