/** What operators and other apps can do with 802.1X. */
package org.bulkhead.isolation.dot1x.api;
