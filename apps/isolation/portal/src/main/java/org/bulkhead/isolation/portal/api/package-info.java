/** The portal's service for operators and other apps, with its requests, replies and events. */
package org.bulkhead.isolation.portal.api;
