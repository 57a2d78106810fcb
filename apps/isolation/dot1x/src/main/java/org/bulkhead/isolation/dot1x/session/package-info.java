/** Who is signed in by RADIUS: the authenticator, accounting, and changes of authorization. */
@PlainJava
package org.bulkhead.isolation.dot1x.session;

import org.bulkhead.runtime.api.PlainJava;
