/** Isolation's stored records and their format. */
package org.bulkhead.isolation.storage;
