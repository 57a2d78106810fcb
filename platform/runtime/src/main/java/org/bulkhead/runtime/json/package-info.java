/** Jackson's set-up for replies and for stored records. */
package org.bulkhead.runtime.json;
