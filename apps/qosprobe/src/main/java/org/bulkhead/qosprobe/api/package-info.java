/** qosprobe's service, with its requests, results and events. It is the only package that other apps see. */
package org.bulkhead.qosprobe.api;
