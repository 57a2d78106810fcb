/** The bases of REST resources and shell commands, with request binding, errors, paging, the audit log, metrics and charts. */
package org.bulkhead.northbound.api;
