/** Serves the operator's pages, which use only the REST APIs. */
package org.bulkhead.console;
