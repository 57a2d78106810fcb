/** Encryption of stored secrets and of the calls between nodes. */
package org.bulkhead.runtime.crypto;
