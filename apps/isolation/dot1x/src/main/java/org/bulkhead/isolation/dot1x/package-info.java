/** 802.1X inside ONOS: its threads, its sockets and its storage. */
package org.bulkhead.isolation.dot1x;
