/** Routing by forecast, on recorded traffic matrices. */
package org.bulkhead.analyser.routing;
