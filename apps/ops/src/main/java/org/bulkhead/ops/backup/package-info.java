/** Backup and restore of all apps' stored state. */
package org.bulkhead.ops.backup;
