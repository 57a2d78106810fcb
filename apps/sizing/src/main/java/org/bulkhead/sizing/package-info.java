/** Runs sizing inside ONOS. */
package org.bulkhead.sizing;
