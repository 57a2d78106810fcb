/** The portal's isolation:* shell commands. */
package org.bulkhead.isolation.portal.cli;
