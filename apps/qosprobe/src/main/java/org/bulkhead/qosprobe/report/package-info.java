/** Runs and profiles as CSV, HTML, JSON and SVG. */
package org.bulkhead.qosprobe.report;
