/** sizing's service, and the values that it takes and gives. */
package org.bulkhead.sizing.api;
