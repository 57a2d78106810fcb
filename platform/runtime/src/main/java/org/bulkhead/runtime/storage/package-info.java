/** Opens the apps' stores, and encrypts their secrets. */
package org.bulkhead.runtime.storage;
