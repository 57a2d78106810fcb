/** botdetect's service, and the types that it takes and gives. */
package org.bulkhead.botdetect.api;
