/** The REST routes for operators and for agents. */
package org.bulkhead.qosprobe.web;
