/** Users and groups from an LDAP server or Active Directory. */
package org.bulkhead.isolation.portal.ldap;
