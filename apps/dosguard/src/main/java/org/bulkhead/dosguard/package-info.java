/** dosguard finds floods of new flows, and stops them at the sender's port. */
package org.bulkhead.dosguard;
