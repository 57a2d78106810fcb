/** The REST routes for operators and for agents. */
package org.bulkhead.sizing.web;
