/** The JAX-RS providers that all apps share: JSON binding, errors and the same-origin check. */
package org.bulkhead.northbound.rest;
