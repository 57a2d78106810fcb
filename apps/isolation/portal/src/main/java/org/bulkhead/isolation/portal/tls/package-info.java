/** The portal's certificate and key, and their PEM text. */
package org.bulkhead.isolation.portal.tls;
