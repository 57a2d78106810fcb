/** The routes under /onos/bulkhead/api. */
package org.bulkhead.ops.web;
