/** Users and their passwords, the local accounts, and their CSV import and export. */
@PlainJava
package org.bulkhead.isolation.portal.user;

import org.bulkhead.runtime.api.PlainJava;
