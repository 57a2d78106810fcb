/** Isolation's service, events and values, for REST, the shell, the portal and other apps. */
package org.bulkhead.isolation.api;
