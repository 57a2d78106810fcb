/** Traffic that is no connection: multicast streams, broadcasts, discovery, link-local addresses and other EtherTypes. */
@PlainJava
package org.bulkhead.isolation.multicast;

import org.bulkhead.runtime.api.PlainJava;
