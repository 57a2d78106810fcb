/**
 * Addresses, 5-tuples, flow records with their sFlow decoder, and the frame parser. Nothing here uses an ONOS service.
 */
package org.bulkhead.net.api;
