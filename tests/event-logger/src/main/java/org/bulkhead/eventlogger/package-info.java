/** An example of an app that follows Bulkhead's events. */
package org.bulkhead.eventlogger;
