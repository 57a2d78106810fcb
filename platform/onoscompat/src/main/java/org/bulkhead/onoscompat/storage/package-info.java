/** Workarounds for Atomix, which can lose confirmed writes when it restarts from a snapshot. */
package org.bulkhead.onoscompat.storage;
