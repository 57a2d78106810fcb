/** Users and their passwords, the local accounts, and their CSV import and export. */
package org.bulkhead.isolation.portal.user;
