/** Stored records with a copy in memory. */
package org.bulkhead.isolation.portal.store;
