/** Emulates switches and hosts over OpenFlow, to load a controller with new connections. */
package org.bulkhead.switchsim;
