/** Who is signed in, what each user may enable, and the requests for approval. */
@PlainJava
package org.bulkhead.isolation.portal.access;

import org.bulkhead.runtime.api.PlainJava;
