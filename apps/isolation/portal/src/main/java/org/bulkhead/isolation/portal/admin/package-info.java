/** Implements the operator's service: accounts, the directory, the certificate and the webhook. */
package org.bulkhead.isolation.portal.admin;
