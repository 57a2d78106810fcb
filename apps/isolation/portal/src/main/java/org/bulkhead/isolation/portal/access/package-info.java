/** Who is signed in, what each user may enable, and the requests for approval. */
package org.bulkhead.isolation.portal.access;
