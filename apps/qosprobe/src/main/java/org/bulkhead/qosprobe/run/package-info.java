/** Schedules runs, tracks the agents, and stores the results. */
package org.bulkhead.qosprobe.run;
